format: 1
id: cdi-volume-not-writable
title: CDI's importer may not write to its volume
severity: error
explanation: >-
  The importer runs as user 107. It cannot write to a file system whose driver ignores `fsGroup`, as NFS and
  host paths do, nor to a block device that the container runtime leaves to root.
remedy: >-
  Let user 107 write to the export or directory behind the claim, or use a StorageClass whose driver applies
  `fsGroup`.
risk: disruptive
references:
  - https://github.com/kubevirt/containerized-data-importer/issues/2859
  - https://github.com/kubevirt/containerized-data-importer/issues/2638

select:
  - objects: DataVolume.cdi.kubevirt.io
    let:
      disk: name
      said: condition('Running').message
      importer: get('PersistentVolumeClaim', namespace, name).metadata.annotations['cdi.kubevirt.io/storage.import.importPodName']
    when: object.status.phase != 'Succeeded' && said.matches('(?i)permission denied')
    evidence:
      - {field: said, label: the importer's error}
  - messages:
      - 'cannot open /dev/cdi-block-volume: Permission denied'
      - '(?:/data/disk\.img|/scratch/tmpimage)\W+(?:[\w ]+: )?permission denied'
    channels: [logs, events, statuses]
    let:
      said: match
      claim: get('PersistentVolumeClaim', namespace, object.spec.volumes[0].persistentVolumeClaim.claimName)
      disk: "kind == 'Pod' ? firstOf(claim.metadata.ownerReferences[0].name, claim.metadata.name) : name"
    when: object.status.phase != 'Succeeded'
    evidence:
      - label: the importer's error

finding:
  subject: The rights on DataVolumes in {{ namespace }}
  title: "The importer may not write to {{ disk == '' ? 'a DataVolume' : 'DataVolume ' + disk }}"
  breaks: [object, 'PersistentVolumeClaim {{ namespace }}/{{ disk }}', 'DataVolume.cdi.kubevirt.io {{ namespace }}/{{ disk }}', 'Pod {{ namespace }}/{{ importer }}']
  variants:
    - when: said.contains('cdi-block-volume')
      remedy: >-
        Turn on `device_ownership_from_security_context` in the container runtime of the nodes, which restarts
        it there.
      risk: disruptive

tests:
  - name: an NFS export belongs to root
    objects:
      - {apiVersion: cdi.kubevirt.io/v1beta1, kind: DataVolume, metadata: {name: disk, namespace: shop}, status: {phase: ImportInProgress, conditions: [{type: Running, status: 'False', message: &denied 'Unable to process data: open /data/disk.img: permission denied'}]}}
      - {kind: PersistentVolumeClaim, metadata: {name: disk, namespace: shop, annotations: {cdi.kubevirt.io/storage.import.importPodName: importer-disk}}}
    expect: error
    says: [user 107]
  - name: a block device belongs to root
    objects:
      - {kind: Pod, metadata: {name: importer-disk, namespace: shop}, spec: {volumes: [{persistentVolumeClaim: {claimName: disk}}]}, status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]}}
      - {kind: PersistentVolumeClaim, metadata: {name: disk, namespace: shop, ownerReferences: [{apiVersion: cdi.kubevirt.io/v1beta1, kind: DataVolume, name: disk}]}}
    logs:
      - {container: shop/importer-disk/importer, repeat: 9, lines: ['exit status 1, blockdev: cannot open /dev/cdi-block-volume: Permission denied']}
    expect: error
    says: [device_ownership_from_security_context]
  - name: the import succeeded later
    objects:
      - {apiVersion: cdi.kubevirt.io/v1beta1, kind: DataVolume, metadata: {name: disk, namespace: shop}, status: {phase: Succeeded}}
    events:
      - {about: DataVolume.cdi.kubevirt.io/shop/disk, reason: Error, message: *denied, count: 5}
    expect: quiet
