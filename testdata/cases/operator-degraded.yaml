tests:
  - name: the most specific of the joined messages is cited
    objects:
      - kind: ClusterOperator
        metadata: {name: kube-apiserver}
        status:
          conditions:
            - {type: Available, status: "True"}
            - type: Degraded
              status: "True"
              lastTransitionTime: ago(30m)
              message: |-
                ConfigObservationDegraded: audit profile "Loud" is invalid
                GuardControllerDegraded: Missing operand on node master-1
    expect: error
    subject: ClusterOperator kube-apiserver
    cites: [audit profile "Loud" is invalid]
    says: [Loud]
  - name: alarming words on a good condition
    objects:
      - kind: ClusterOperator
        metadata: {name: etcd}
        status: {conditions: [{type: Degraded, status: "False", message: "EtcdMembersDegraded: No unhealthy members found"}]}
    expect: quiet
  - name: an unavailable operator is left to operator-unavailable
    objects:
      - kind: ClusterOperator
        metadata: {name: dns}
        status: {conditions: [{type: Available, status: "False"}, {type: Degraded, status: "True"}]}
    expect: quiet
  - name: a row of oc get co
    paste: |
      NAME      VERSION   AVAILABLE   PROGRESSING   DEGRADED   SINCE   MESSAGE
      dns       4.14.3    True        False         False      3d
      storage   4.14.3    True        True          True       2d4h    CSIDriverOperatorCRDegraded: the account is suspended
    expect: error
    findings: 1
    subject: ClusterOperator storage
    says: [the account is suspended]
  - name: an installer log
    paste: |
      time="2024-03-01T10:00:00Z" level=error msg="Cluster operator console Degraded is True with Sync: SyncLoopDegraded: the plugin is invalid"
    expect: error
    says: [the plugin is invalid]
  - name: an installer log that goes on to succeed
    paste: |
      time="2024-03-01T10:00:00Z" level=debug msg="Still waiting for the cluster to initialize: Cluster operator console is degraded"
      time="2024-03-01T10:05:00Z" level=info msg="Install complete!"
    expect: recovered
  - name: a test monitor that sees it mend
    paste: |
      Mar 01 10:00:00.000 E clusteroperator/dns changed Degraded to True: DNSDegraded: DNS default is degraded
      Mar 01 10:01:00.000 W clusteroperator/dns changed Degraded to False
    expect: quiet
  - name: an early complaint that the installer does not repeat when it gives up
    paste: |
      time="2024-03-01T10:00:00Z" level=debug msg="Still waiting for the cluster to initialize: Cluster operator console is degraded"
      time="2024-03-01T10:30:00Z" level=error msg="Cluster operator storage Available is False with Deploying: waiting"
    expect: recovered
  - name: a row of an operator that never came up
    paste: |
      authentication          Unknown     Unknown       True       5m23s
    expect: error
  - name: only its message was pasted
    paste: |
      GuardControllerDegraded: Missing operand on node master-0
      ConfigObservationDegraded: audit profile "Loud" is invalid
    expect: error
    cites: [is invalid]
  - name: the message of a healthy condition
    paste: |
      message: 'NodeControllerDegraded: All master nodes are ready
        EtcdMembersDegraded: No unhealthy members found' # from oc get co
    expect: quiet
  - name: an alert about it
    paste: |
      Cluster operator dns has been degraded for 30 minutes.
    expect: error
    subject: ClusterOperator dns
  - name: must-gather's own summary
    paste: |
      ClusterOperators:
      	clusteroperator/storage is degraded because two classes claim to be the default
    expect: error
    says: ["Operator storage is degraded: two classes"]
  - name: the operator writes an object that no setting could mend
    objects:
      - kind: ClusterOperator
        metadata: {name: dns}
        status:
          conditions: [{type: Degraded, status: 'True', message: 'Service "dns-default" is invalid: metadata.resourceVersion: Invalid value: "": must be specified for an update'}]
          relatedObjects: &related
            - {group: '', resource: namespaces, name: openshift-dns-operator}
            - {group: operator.openshift.io, resource: dnses, name: default}
    events:
      - {about: Pod/openshift-dns-operator/dns-operator-0, reason: Started, type: Normal, message: Started container}
    expect: error
    says: [a bug in the operator. Report it., mgsift events -n openshift-dns-operator]
  - name: the rejected value may be the user's
    objects:
      - kind: ClusterOperator
        metadata: {name: dns}
        status:
          conditions: [{type: Degraded, status: 'True', message: 'DaemonSet.apps "dns-default" is invalid: spec.template.spec.tolerations[0].operator: Unsupported value: "Is"'}]
          relatedObjects: *related
    expect: error
    says: [oc get dnses.operator.openshift.io, Its log was not collected]
  - name: its log is in the input
    objects:
      - {kind: ClusterOperator, metadata: {name: dns}, status: {conditions: [{type: Degraded, status: 'True', message: DNS default is degraded}], relatedObjects: *related}}
    logs:
      - {container: openshift-dns-operator/dns-operator-0/dns-operator, lines: [reconciling]}
    expect: error
    says: [mgsift errors -n openshift-dns-operator]
  - name: must-gather's summary of an operator without the condition
    paste: |
      ClusterOperators:
        clusteroperator/console is degraded because <missing>
        clusteroperator/dns is degraded because DNS default is degraded
    expect: error
    findings: 1
