format: 1
id: kubevirt-kvm-missing
title: No node offers hardware virtualization
severity: error
explanation: >-
  A node offers `devices.kubevirt.io/kvm` only if it has `/dev/kvm` and runs `virt-handler`. Without it no
  virtual machine can be scheduled there. It is missing when the firmware turns virtualization off, or when the
  node is itself a virtual machine without nesting.
remedy: >-
  Check with `oc debug node/<node> -- chroot /host ls -l /dev/kvm`. If it is absent, turn on VT-x or AMD-V in
  the firmware, or nested virtualization in the hypervisor, or use bare-metal instances. If it is there, read
  that node's `virt-handler` log.
risk: disruptive
references:
  - https://github.com/kubevirt/kubevirt/issues/4748
  - openshift/runbooks alerts/openshift-virtualization-operator/KubeVirtNoAvailableNodesToRunVMs.md

select:
  - messages: Insufficient devices\.kubevirt\.io/kvm
    channels: [events, statuses]
    # Where some nodes have it, the others' lack of it is not why the machine waits.
    when: >-
      !objects('Node').exists(it, !(it.status.allocatable['devices.kubevirt.io/kvm'] in ['', '0'])) &&
      (size(objects('Node')) > 0 || !message.matches('Insufficient (memory|cpu)'))
    evidence:
      - label: no node has the device

finding:
  refines: true
  subject: KVM
  title: No node offers KVM, so virtual machines cannot be scheduled
  breaks: object
  suspects: DaemonSet openshift-cnv/virt-handler

tests:
  - name: the nodes are virtual, without nesting
    objects:
      - &pod {kind: Pod, metadata: {name: virt-launcher-db-a, namespace: shop, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: db}]}, status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', lastTransitionTime: ago(1h), message: '0/2 nodes are available: 2 Insufficient devices.kubevirt.io/kvm.'}]}}
      - {kind: Node, metadata: {name: worker-1}, status: {allocatable: {devices.kubevirt.io/kvm: '0'}}}
    expect: error
    says: [/dev/kvm]
  - name: another node has it
    objects:
      - *pod
      - {kind: Node, metadata: {name: worker-2}, status: {allocatable: {devices.kubevirt.io/kvm: 1k}}}
    expect: quiet
