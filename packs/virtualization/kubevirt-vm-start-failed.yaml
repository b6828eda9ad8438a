format: 1
id: kubevirt-vm-start-failed
title: libvirt or QEMU cannot start a virtual machine
severity: error
explanation: >-
  The launcher pod runs, but the guest does not. The end of libvirt's error names the disk, device or setting
  that QEMU refused.
remedy: >-
  Correct what the error names in the machine's spec or on its node. QEMU's own words are in `oc -n
  {{ namespace }} logs -l vm.kubevirt.io/name={{ name }} -c compute --tail=100`.
risk: disruptive
references:
  - https://github.com/kubevirt/kubevirt/issues/6712
  - https://github.com/kubevirt/kubevirt/issues/2589
  - https://github.com/kubevirt/kubevirt/issues/3665

select:
  - messages: 'command SyncVMI failed: \W*(?<why>.*)'
    channels: [events, statuses]
    keyed_by: []
    count: 1
    window: 15m
    when: object.status.phase != 'Running' && object.status.printableStatus != 'Running'
    evidence:
      - {capture: why, label: libvirt's error}

finding:
  subject: The start of {{ namespace }}/{{ name }}
  title: "{{ name == '' ? 'A virtual machine' : 'Virtual machine ' + name }} cannot start: {{ gist(firstOf(why.extract('Message=.(.*).[)]'), why)) }}"
  breaks: [object, 'VirtualMachine.kubevirt.io {{ namespace }}/{{ name }}']
  variants:
    - when: why.matches('(?i)failed to get .{0,3}write.{0,3} lock|another process using the image')
      remedy: >-
        Another machine or an earlier launcher still has the disk open. Find it under "Used By" in `oc -n
        {{ namespace }} describe pvc <claim>`, and have its owner shut it down. Do not break the lock, since two
        writers corrupt the disk.
      risk: disruptive
    - when: why.contains('multiple of request alignment')
      remedy: >-
        The disk image's size does not fit the storage's block size. Import it again through a DataVolume, which
        aligns it, and keep the old claim until the new one boots.
      risk: disruptive
    - when: why.matches('(?i)Could not open .*Permission denied')
      remedy: >-
        QEMU runs as user 107, and may not open the disk. Check that the storage's driver applies `fsGroup`, and
        on NFS that the export lets that user write.
      risk: read-only

tests:
  - name: the image is misaligned
    objects:
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachineInstance
        metadata: {name: db, namespace: shop}
        status:
          phase: Scheduled
          conditions:
            - type: Synchronized
              status: 'False'
              lastTransitionTime: ago(20m)
              message: &error "server error. command SyncVMI failed: \"LibvirtError(Code=1, Domain=10, Message='internal error: qemu unexpectedly closed the monitor: Image size is not a multiple of request alignment')\""
    expect: error
    says: [aligns it]
  - name: a later try worked
    objects:
      - {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, metadata: {name: db, namespace: shop}, status: {phase: Running}}
      - {apiVersion: kubevirt.io/v1, kind: VirtualMachine, metadata: {name: db, namespace: shop}, status: {printableStatus: Running}}
    events:
      - {about: VirtualMachineInstance.kubevirt.io/shop/db, reason: SyncFailed, message: *error, count: 3}
    expect: quiet
