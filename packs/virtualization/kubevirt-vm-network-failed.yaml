format: 1
id: kubevirt-vm-network-failed
title: A virtual machine's network cannot be set up
severity: error
explanation: >-
  The machine names a network attachment that does not exist, needs a bridge that no node has, asks for a MAC
  address that is taken, or its interface cannot be wired in the launcher pod.
remedy: >-
  Compare the machine's interfaces and networks with `oc -n {{ namespace }} get network-attachment-definitions
  -o yaml`, and read the `virt-handler` log of its node.
risk: read-only
references:
  - kubevirt/kubevirt pkg/network/multus/nad.go
  - https://github.com/kubevirt/kubevirt/issues/9658
  - https://github.com/kubevirt/hyperconverged-cluster-operator/issues/2150
  - https://github.com/kubevirt/cluster-network-addons-operator/issues/782

select:
  - messages:
      - failed to locate network attachment definition (?<attachment>[\w./-]*\w)
      - Insufficient (?:bridge|ovs-cni)\.network\.kubevirt\.io/(?<bridge>[\w.-]*\w)
      - failed to allocate requested mac address
      - '(?:failed to configure vmi network|failed plugging phase\d at nic).*'
    channels: [events, statuses]
    window: 15m
    when: >-
      !(kind.startsWith('VirtualMachine') && 'Running' in [object.status.phase, object.status.printableStatus]) &&
      (bridge == '' || !objects('Node').exists(it, it.status.allocatable.exists(key, key.endsWith('.kubevirt.io/' + bridge) && it.status.allocatable[key] != '0')))
    evidence:
      - label: the network's error

finding:
  refines: true
  subject: The network of {{ namespace }}/{{ name }}
  title: "The network of {{ name == '' ? 'a virtual machine' : 'virtual machine ' + name }} cannot be set up: {{ gist(match) }}"
  breaks: object
  variants:
    - when: attachment != ''
      subject: NetworkAttachmentDefinition {{ attachment }}
      title: "Network attachment {{ attachment }} does not exist, so {{ name == '' ? 'a virtual machine' : 'virtual machine ' + name }} cannot start"
      remedy: >-
        Create that NetworkAttachmentDefinition, or correct the machine's `networkName`. One in another
        namespace is written `namespace/name`.
      risk: disruptive
    - when: bridge != ''
      subject: Bridge {{ bridge }}
      title: No node has the bridge {{ bridge }}, which a virtual machine's network needs
      remedy: >-
        Check the policy that should create it with `oc get nncp,nnce`, and that the attachment's `resourceName`
        annotation spells it alike.
      risk: read-only
    - when: match.contains('mac address')
      title: "The MAC address of {{ name == '' ? 'a virtual machine' : 'virtual machine ' + name }} is already taken"
      remedy: >-
        A clone or a restore has copied another machine's `macAddress`. Remove that field from the new machine,
        and it gets a free one.
      risk: disruptive

tests:
  - name: the attachment is in another namespace
    objects:
      - {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, metadata: {name: db, namespace: shop}, status: {phase: Pending, conditions: [{type: Synchronized, status: 'False', lastTransitionTime: ago(1h), message: 'failed to render launch manifest: failed to locate network attachment definition shop/vlan-20'}]}}
    expect: error
    subject: NetworkAttachmentDefinition shop/vlan-20
  - name: no node has the bridge
    objects:
      - &pod {kind: Pod, metadata: {name: virt-launcher-db-a, namespace: shop, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: db}]}, status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', message: '0/3 nodes are available: 3 Insufficient bridge.network.kubevirt.io/br1.'}]}}
    expect: error
    subject: Bridge br1
  - name: the machine has started since
    objects:
      - {apiVersion: kubevirt.io/v1, kind: VirtualMachine, metadata: {name: db, namespace: shop}, status: {printableStatus: Running}}
    events:
      - {about: VirtualMachine.kubevirt.io/shop/db, reason: FailedCreate, count: 9, message: failed to allocate requested mac address}
    expect: quiet
  - name: one node has the bridge
    objects:
      - *pod
      - {kind: Node, metadata: {name: worker-1}, status: {allocatable: {bridge.network.kubevirt.io/br1: 1k}}}
    expect: quiet
