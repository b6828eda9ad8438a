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
select:
  - messages:
      - etcd cluster has quorum of \d+ which is not fault tolerant
    channels: statuses
    when: '!cluster.singleNode'
    evidence:
      - label: every member is needed for a quorum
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
