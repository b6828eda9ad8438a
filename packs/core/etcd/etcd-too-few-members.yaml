format: 1
id: etcd-too-few-members
title: etcd has too few members to survive the loss of one
severity: error
role: symptom
layer: etcd
component: Etcd
explanation: >-
  With fewer than three members, the etcd operator rolls out no revision and renews no certificate, since one
  restart would stop the cluster. It is normal while an install or the replacement of a master adds members.
remedy: >-
  Bring up the missing master: look at `oc get nodes -l node-role.kubernetes.io/master` and `oc get csr`. The
  operator adds its member by itself.
risk: disruptive
references:
  - openshift/cluster-etcd-operator pkg/etcdcli/health.go
  - openshift/cluster-etcd-operator pkg/operator/ceohelpers/bootstrap.go
select:
  - messages:
      - etcd cluster has quorum of \d+ which is not fault tolerant
      - CheckSafeToScaleCluster \d+ nodes are required, but only \d+ are available
      - at least three nodes are required to have a valid configuration
    channels: statuses
    when: '!cluster.singleNode'
    evidence:
      - label: every member is needed for a quorum
  # This is also said of a member that exists and is unhealthy, which has a check of its own.
  - messages: CheckSafeToScaleCluster found \d+ healthy member\(s\) out of the \d+ required
    channels: statuses
    when: >-
      !cluster.singleNode
      && !(message + get('ClusterOperator', 'etcd').condition('Degraded').message).contains(' is unhealthy')
    evidence:
      - label: the operator holds back every change
finding:
  subject: etcd
  title: etcd has too few members to survive the loss of one
  grace: 20m
  breaks: operator etcd
  suspects: [all-nodes, node-admission]
tests:
  - name: a master was removed and not replaced
    objects:
      - kind: ClusterOperator
        metadata: {name: etcd}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(3h)
              message: 'EtcdEndpointsDegraded: EtcdEndpointsController can''t evaluate whether quorum is safe: etcd cluster has quorum of 2 which is not fault tolerant'
    expect: error
  - name: there are three members, and one is unhealthy
    objects:
      - kind: ClusterOperator
        metadata: {name: etcd}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(3h)
              message: 'etcd cluster has quorum of 2 and 2 healthy members which is not fault tolerant'
    expect: quiet
  - name: the operator counts masters
    objects:
      - kind: ClusterOperator
        metadata: {name: etcd}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(2h)
              message: "EtcdEndpointsDegraded: EtcdEndpointsController can't evaluate whether quorum is safe: CheckSafeToScaleCluster 3 nodes are required, but only 2 are available"
    expect: error
  - name: later releases count members
    objects:
      - kind: ClusterOperator
        metadata: {name: etcd}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(2h)
              message: 'EtcdEndpointsDegraded: CheckSafeToScaleCluster found 2 healthy member(s) out of the 3 required by the HAScalingStrategy'
    expect: error
  - name: later releases, when the third member is unhealthy
    objects:
      - kind: ClusterOperator
        metadata: {name: etcd}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(2h)
              message: "EtcdEndpointsDegraded: CheckSafeToScaleCluster found 2 healthy member(s) out of the 3 required by the HAScalingStrategy\nEtcdMembersDegraded: 2 of 3 members are available, master-1 is unhealthy"
    expect: quiet
  - name: the wording of 4.6
    paste: 'EnvVarControllerDegraded: at least three nodes are required to have a valid configuration'
    expect: error
