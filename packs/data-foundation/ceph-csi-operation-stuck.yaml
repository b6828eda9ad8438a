format: 1
id: ceph-csi-operation-stuck
title: A call of the Ceph CSI driver hangs
severity: error
explanation: >-
  The driver refuses a retry because its first call for that volume has never returned. That call waits for
  Ceph, which is unhealthy or cannot be reached from the driver's pod. It is harmless for a few minutes, as
  while a large volume is cloned.
remedy: >-
  Read `ceph status` in the toolbox first. If Ceph is healthy, test ports 3300, 6789 and 6800 to 7300 from the
  driver's pod on {{ node ?? 'the node' }}, and look for a hung `rbd` or `mount` process there. Restart that one
  pod only after the cause is gone, and drain its node first if volumes there use `ceph-fuse` or `rbd-nbd`,
  whose mounts end with the pod.
risk: disruptive
references:
  - ceph/ceph-csi internal/util/idlocker.go
  - rook/rook Documentation/Troubleshooting/ceph-csi-common-issues.md
  - https://github.com/rook/rook/issues/4896

select:
  - messages: an operation with the given (?:Volume|Snapshot) ID \S+ already exists
    channels: [events]
    let:
      volume: message.extract('for volume "([^"]+)"')
      claims: object.spec.volumes.map(it, it.persistentVolumeClaim.claimName).filter(it, it != '')
      claim: "kind == 'PersistentVolumeClaim' ? name : firstOf(get('PersistentVolume', volume).spec.claimRef.name, claims[0])"
      driver: firstOf(get('PersistentVolume', volume).spec.csi.driver, get('StorageClass', object.spec.storageClassName).provisioner)
    # Other drivers have borrowed the wording.
    # Where another call ended with an error, that says more.
    when: >-
      (driver == '' ? message.matches('(?i)ceph|rbd|ID 0001-') : driver.contains('ceph')) &&
      !objects('Event', namespace).exists(it, it.involvedObject.name == name &&
      it.message.matches('rpc error: code = (Internal|InvalidArgument|NotFound|FailedPrecondition)'))
    evidence:
      - label: the first call has not returned

finding:
  subject: The Ceph CSI driver's calls
  title: The Ceph CSI driver hangs on the volume for {{ claim ?? 'a claim' }}
  component: The Data Foundation team, for the CSI driver
  grace: 5m
  breaks: ['PersistentVolumeClaim {{ namespace }}/{{ claim }}', 'StorageClass {{ object.spec.storageClassName }}']
  suspects: [Ceph.ceph.rook.io pools, Ceph.ceph.rook.io requests, Ceph.ceph.rook.io filesystem]

tests:
  - name: a mount hangs
    objects:
      - &pod {kind: Pod, metadata: {name: db-0, namespace: shop}, spec: {nodeName: worker-1, volumes: [{persistentVolumeClaim: {claimName: data}}]}, status: {phase: Pending}}
      - {kind: PersistentVolume, metadata: {name: pvc-1}, spec: {claimRef: {name: data}, csi: {driver: openshift-storage.rbd.csi.ceph.com}}}
    events: &hung
      - {about: Pod/shop/db-0, reason: FailedMount, count: 20, message: 'MountVolume.MountDevice failed for volume "pvc-1" : rpc error: code = Aborted desc = an operation with the given Volume ID 0001-0011-a already exists'}
    expect: error
    says: [worker-1]
  - name: provisioning hangs
    objects:
      - {kind: PersistentVolumeClaim, metadata: {name: data, namespace: shop}, spec: {storageClassName: rbd}, status: {phase: Pending}}
      - {kind: StorageClass, metadata: {name: rbd}, provisioner: openshift-storage.rbd.csi.ceph.com}
    events:
      - {about: PersistentVolumeClaim/shop/data, reason: ProvisioningFailed, count: 20, message: 'rpc error: code = Aborted desc = an operation with the given Volume ID pvc-1 already exists'}
    expect: error
  - name: the first call did return, with an error
    objects:
      - *pod
      - {kind: Event, metadata: {name: first, namespace: shop}, involvedObject: {kind: Pod, name: db-0}, message: 'rpc error: code = Internal desc = missing configuration for cluster ID "ceph"'}
    events: *hung
    expect: quiet
  - name: another vendor's driver
    objects:
      - *pod
      - {kind: PersistentVolume, metadata: {name: pvc-1}, spec: {csi: {driver: disk.csi.azure.com}}}
    events: *hung
    expect: quiet
