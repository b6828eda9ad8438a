format: 1
name: nmstate
title: NMState
covers: Network policies that a node rejects or rolls back, that select no node, or whose roll-out has stalled.
references:
  - nmstate/kubernetes-nmstate api/shared

products:
  - name: Kubernetes NMState
    namespaces: [openshift-nmstate]
    groups: [nmstate.io]
    component: Networking / kubernetes-nmstate
    layer: network

health:
  # An enactment that aborted or waits only echoes another node's.
  - kind: NodeNetworkConfigurationEnactment.nmstate.io
    field: status.conditions[].reason
    suspended: [ConfigurationAborted, MaxUnavailableLimitReached]
  - kind: NodeNetworkConfigurationPolicy.nmstate.io
    field: status.conditions[Available].reason
    progressing: [ConfigurationProgressing]

dependencies:
  - {from: NodeNetworkConfigurationPolicy.nmstate.io, on: NMState.nmstate.io}

noise:
  - messages: [the object has been modified]
    because: The handlers of all nodes update one policy's status, and retry.
