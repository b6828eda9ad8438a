format: 1
id: kubevirt-snapshot-failed
title: A snapshot of a virtual machine fails or leaves out a disk
severity: warning
explanation: >-
  A snapshot freezes the guest's file systems through its agent, and has the storage snapshot each disk within
  five minutes. A disk whose StorageClass has no VolumeSnapshotClass is left out, and the snapshot still
  succeeds.
remedy: >-
  See which disk is late in `oc -n {{ namespace }} get volumesnapshots`, and whether the guest's agent answers.
  For slow storage, raise `failureDeadline` in the next snapshot.
risk: disruptive
references:
  - kubevirt/kubevirt pkg/storage/snapshot/snapshot.go
  - kubevirt/kubevirt staging/src/kubevirt.io/api/snapshot/v1beta1/types.go

select:
  - objects: VirtualMachineSnapshot.snapshot.kubevirt.io
    let:
      vm: object.spec.source.name
      why: firstOf(object.status.error.message, condition('Failure').reason)
    when: >-
      object.status.phase == 'Failed' && !(age(object.metadata.creationTimestamp) > duration('24h')) &&
      !objects('VirtualMachineSnapshot.snapshot.kubevirt.io', namespace).exists(it,
      it.spec.source.name == vm && it.status.phase == 'Succeeded' && it.metadata.creationTimestamp > object.metadata.creationTimestamp)
    evidence:
      - {field: why, label: why it failed}
      - {field: object.status.phase, label: its phase}
    finding:
      title: "Snapshot {{ name }} of virtual machine {{ vm }} failed: {{ gist(why) ?? 'no reason is recorded' }}"
      breaks: object
  - objects: VirtualMachineSnapshot.snapshot.kubevirt.io
    let:
      vm: object.spec.source.name
      left: >-
        get('VirtualMachine.kubevirt.io', namespace, vm).status.volumeSnapshotStatuses.filter(it,
        it.name in object.status.snapshotVolumes.excludedVolumes && it.reason.contains('No VolumeSnapshotClass'))[0]
    when: has(left.name)
    evidence:
      - {field: left.reason, label: why it is left out}
    finding:
      subject: The snapshots of {{ namespace }}/{{ vm }}
      title: Snapshot {{ name }} of virtual machine {{ vm }} lacks its disk {{ left.name }}
      remedy: >-
        Create a VolumeSnapshotClass for the disk's driver, or move the disk to storage that has one, and take a
        new snapshot. This one cannot restore that disk.
      risk: disruptive

tests:
  - name: the storage is too slow
    objects:
      - &failed {apiVersion: snapshot.kubevirt.io/v1beta1, kind: VirtualMachineSnapshot, metadata: {name: first, namespace: shop, creationTimestamp: ago(2h)}, spec: &source {source: {name: db}}, status: {phase: Failed, error: {message: snapshot deadline exceeded}}}
    expect: warning
    says: [failureDeadline]
  - name: a disk is left out
    objects:
      - &later {apiVersion: snapshot.kubevirt.io/v1beta1, kind: VirtualMachineSnapshot, metadata: {name: second, namespace: shop, creationTimestamp: ago(1h)}, spec: *source, status: {phase: Succeeded, snapshotVolumes: {excludedVolumes: [data]}}}
      - {apiVersion: kubevirt.io/v1, kind: VirtualMachine, metadata: {name: db, namespace: shop}, status: {volumeSnapshotStatuses: [{name: data, enabled: false, reason: 'No VolumeSnapshotClass: Volume snapshots are not configured for this StorageClass [nfs] [data]'}]}}
    expect: warning
    says: [lacks its disk data]
  - name: a later one succeeded, and left out only the cloud-init disk
    objects:
      - *failed
      - *later
      - {apiVersion: kubevirt.io/v1, kind: VirtualMachine, metadata: {name: db, namespace: shop}, status: {volumeSnapshotStatuses: [{name: data, enabled: false, reason: 'Snapshot is not supported for this volumeSource type [data]'}]}}
    expect: quiet
