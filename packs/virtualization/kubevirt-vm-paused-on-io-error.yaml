format: 1
id: kubevirt-vm-paused-on-io-error
title: A virtual machine is paused because its disk fails
severity: error
explanation: >-
  QEMU pauses a guest when a read or write of its disk fails, so that the guest sees no error and loses no data.
  The volume or the storage behind it is full, or cannot be reached.
remedy: >-
  Find the disk in `oc -n {{ namespace }} describe vmi {{ name }}`, and free or repair its storage. Then resume
  it with `virtctl -n {{ namespace }} unpause vmi {{ name }}`. Do not restart the machine first, which loses the
  writes that it holds in memory.
risk: disruptive
references:
  - kubevirt/kubevirt pkg/virt-handler/vm.go

select:
  - objects: VirtualMachineInstance.kubevirt.io
    each: conditions
    when: item.type == 'Paused' && item.status == 'True' && (reason + message).matches('(?i)IO ?error')
    evidence:
      - {field: item.message, label: QEMU has stopped the guest}

finding:
  title: Virtual machine {{ namespace }}/{{ name }} is paused by an I/O error on its disk
  breaks: [object, 'VirtualMachine.kubevirt.io {{ namespace }}/{{ name }}']
  suspects: [Ceph.ceph.rook.io pools, 'node {{ object.status.nodeName }}']

tests:
  - name: the storage is full
    objects:
      - {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, metadata: {name: db, namespace: shop}, status: {nodeName: worker-1, conditions: [{type: Paused, status: 'True', reason: PausedIOError, message: 'VMI was paused, low-level IO error detected', lastTransitionTime: ago(1h)}]}}
    expect: error
    says: [virtctl -n shop unpause vmi db]
  - name: its user paused it
    objects:
      - {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, metadata: {name: db, namespace: shop}, status: {conditions: [{type: Paused, status: 'True', reason: PausedByUser, message: VMI was paused by user}]}}
    expect: quiet
