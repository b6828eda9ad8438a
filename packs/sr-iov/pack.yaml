format: 1
name: sr-iov
title: SR-IOV
covers: >-
  Nodes that cannot create virtual functions or be drained, pods that get no device or cannot be attached, and a
  missing operator configuration.
references:
  - k8snetworkplumbingwg/sriov-network-operator api/v1

products:
  - name: SR-IOV Network Operator
    namespaces: [openshift-sriov-network-operator, sriov-network-operator]
    groups: [sriovnetwork.openshift.io]
    component: Networking / SR-IOV
    layer: network

health:
  - kind: SriovNetworkNodeState.sriovnetwork.openshift.io
    field: status.syncStatus
    healthy: [Succeeded]
    progressing: [InProgress]
    failed: [Failed]
    message: status.lastSyncError

edges:
  - {from: SriovNetworkNodeState.sriovnetwork.openshift.io, field: metadata.name, to: Node, optional: true}

noise:
  - messages: ['DiscoverSriovDevices\(\): (unsupported device|unable to get device mode)', 'IsSupportedModel\(\): .*unsupported model']
    containers: [sriov-network-config-daemon]
    because: The daemon looks at every network card, including those that it does not manage.
