format: 1
id: network-config-invalid
title: The network operator rejects its configuration
severity: error
component: Networking / cluster-network-operator
explanation: >-
  Someone changed the cluster's network configuration in a way that is invalid or unsafe on a running cluster.
  The operator applies nothing more until that is undone, so an update stalls.
remedy: >-
  Undo the change with `oc edit network.operator.openshift.io cluster` or `oc edit network.config.openshift.io
  cluster`, whichever the message names.
risk: disruptive
references:
  - openshift/cluster-network-operator pkg/controller/operconfig/operconfig_controller.go
  - openshift/cluster-network-operator pkg/controller/clusterconfig/clusterconfig_controller.go
select:
  - messages:
      - 'Not applying unsafe configuration change: .*'
      - 'The (?:operator|cluster) configuration is invalid \(.*oc edit network.*'
    channels: statuses
    evidence:
      - label: what the operator rejects
finding:
  subject: the network configuration
  title: The network operator rejects its configuration
  breaks: operator network
tests:
  - name: an unsafe change
    objects:
      - kind: ClusterOperator
        metadata: {name: network}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(1h)
              message: 'Not applying unsafe configuration change: invalid configuration: [cannot change ServiceNetwork].'
    expect: error
  - name: an invalid value
    paste: "The operator configuration is invalid (invalid MTU 70000). Use 'oc edit network.operator.openshift.io cluster' to fix."
    expect: error
  - name: it was undone
    objects:
      - kind: ClusterOperator
        metadata: {name: network}
        status:
          conditions:
            - type: Degraded
              status: 'False'
              lastTransitionTime: ago(1h)
              message: 'Not applying unsafe configuration change: invalid configuration'
    expect: quiet
