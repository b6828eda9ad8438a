format: 1
id: sriov-node-sync-failed
title: A node cannot set up its SR-IOV virtual functions
severity: error
explanation: >-
  The config daemon cannot apply the node's policies to a card, so the node offers none of those devices and pods that
  ask for them stay pending. Most causes are in the firmware of the server or the card.
remedy: >-
  Read the daemon's log on {{ name }}, which `oc -n {{ namespace }} get pods -l app=sriov-network-config-daemon -o
  wide` finds, and the node's kernel log. Correct the policy that asks for this; a change drains the nodes that it
  selects.
risk: disruptive
references:
  - k8snetworkplumbingwg/sriov-network-operator api/v1/sriovnetworknodestate_types.go
  - k8snetworkplumbingwg/sriov-network-operator pkg/host/internal/sriov
  - k8snetworkplumbingwg/sriov-network-operator pkg/host/internal/kernel
  - k8snetworkplumbingwg/sriov-network-operator pkg/vendors/mellanox

select:
  - objects: SriovNetworkNodeState.sriovnetwork.openshift.io
    let:
      why: object.status.lastSyncError
    # Older daemons go back to InProgress at each retry, and keep the error.
    when: why != '' && object.status.syncStatus != 'Succeeded'
    evidence:
      - {field: object.status.lastSyncError, label: the node's sync fails on this}

finding:
  title: "SR-IOV cannot be set up on {{ name }}: {{ gist(why) }}"
  breaks: object
  variants:
    - when: why.matches('(?i)cannot allocate memory|not enough MMIO')
      title: Node {{ name }} cannot create virtual functions, as happens when SR-IOV is off in its firmware
      remedy: >-
        Drain {{ name }}, and enable SR-IOV in its BIOS, both globally and for the card. If it is already on, the
        firmware lacks address space for that many functions: enable decoding above 4 GB, or lower numVfs.
      risk: disruptive
    - when: why.matches('(?i)iommu')
      title: Node {{ name }} cannot bind its virtual functions to vfio-pci, because it has no IOMMU
      remedy: Drain {{ name }}, and enable VT-d or AMD-Vi in its BIOS.
      risk: disruptive
    - when: why.matches('larger than TotalVfs|numerical result out of range')
      title: A policy asks for more virtual functions than a card of {{ name }} has
      remedy: >-
        Lower the policy's numVfs to the card's totalvfs in `oc -n {{ namespace }} get sriovnetworknodestate
        {{ name }} -o yaml`, or raise the limit in the card's firmware. Either drains the node.
      risk: disruptive
    - when: why.contains('lockdown')
      title: Secure Boot on {{ name }} keeps the operator from configuring a Mellanox card
      remedy: >-
        Set the card's number of functions in its firmware yourself, and then list mellanox under spec.disablePlugins
        of the SriovOperatorConfig.
      risk: disruptive
    - when: why.matches('timed out waiting|evict|drain')
      role: symptom
      suspects: node {{ name }}

tests:
  - name: too many functions
    objects:
      - apiVersion: sriovnetwork.openshift.io/v1
        kind: SriovNetworkNodeState
        metadata: {namespace: openshift-sriov-network-operator, name: worker-0}
        status: {syncStatus: Failed, lastSyncError: 'cannot config SRIOV device: NumVfs (128) is larger than TotalVfs (64)'}
    expect: error
    says: [totalvfs]
  - name: a sync that is under way
    objects:
      - {apiVersion: sriovnetwork.openshift.io/v1, kind: SriovNetworkNodeState, metadata: {namespace: openshift-sriov-network-operator, name: worker-0}, status: {syncStatus: InProgress}}
    expect: quiet
