format: 1
id: network-config-invalid
title: The network operator rejects its configuration
severity: error
component: Networking / cluster-network-operator
explanation: >-
  Someone changed the cluster's network configuration in a way that is invalid or unsafe on a running cluster.
  The operator applies nothing more until that is undone, so an update stalls.
remedy: >-
  Undo the change with `oc edit network.operator.openshift.io cluster`.
risk: disruptive
references:
  - openshift/cluster-network-operator pkg/controller/operconfig/operconfig_controller.go
  - openshift/cluster-network-operator pkg/controller/clusterconfig/clusterconfig_controller.go
  - openshift/cluster-network-operator pkg/network/cluster_config.go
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
  variants:
    # The message names the operator's object even for fields that are copied into it.
    - when: >-
        message.matches('(?i)cluster configuration is invalid|serviceNetwork|clusterNetwork|default network type')
      remedy: >-
        Undo the change with `oc edit network.config.openshift.io cluster`. The address ranges and the network type
        are copied from there to the operator's own object, so an edit of that one would be overwritten.
      risk: disruptive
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
    says: [edit network.config]
  - name: an invalid value
    paste: "The operator configuration is invalid (invalid MTU 70000). Use 'oc edit network.operator.openshift.io cluster' to fix."
    expect: error
    says: [edit network.operator]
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
