format: 1
id: cdi-volume-too-small
title: A DataVolume is too small for its image
severity: error
explanation: >-
  A disk needs room for the image's virtual size, which may be many times that of its file, and on a file system
  some percent more. A clone needs at least the size of its source. The import is tried again without end.
remedy: >-
  Read the virtual size with `qemu-img info <image>`, and create a new DataVolume with more than that. Ask for
  it under `spec.storage`, which adds the file system's overhead, as `spec.pvc` does not. If the size is right,
  check the free space of the storage itself.
risk: disruptive
references:
  - kubevirt/containerized-data-importer pkg/image/qemu.go
  - kubevirt/containerized-data-importer pkg/controller/util.go
  - kubevirt/containerized-data-importer pkg/controller/common/util.go

select:
  - objects: DataVolume.cdi.kubevirt.io
    let:
      disk: name
      said: condition('Running').message
      importer: get('PersistentVolumeClaim', namespace, name).metadata.annotations['cdi.kubevirt.io/storage.import.importPodName']
    when: object.status.phase != 'Succeeded' && said.matches('(?i)too small|larger than (the reported )?available|larger PVC|no space left')
    evidence:
      - {field: said, label: the image does not fit}
      - {field: 'firstOf(object.spec.storage.resources.requests.storage, object.spec.pvc.resources.requests.storage)', label: the size that was asked for}
  - messages:
      - 'virtual image size \d+ is larger than (?:the reported )?available (?:storage|size).*'
      - DataVolume too small to contain image
      - 'target resources requests storage size is smaller than the source.*'
      - 'Unable to (?:process data|transfer source data|convert source data).*(?:no space left on device|disk quota exceeded)'
    channels: [logs, events, statuses]
    let:
      said: match
      claim: get('PersistentVolumeClaim', namespace, object.spec.volumes[0].persistentVolumeClaim.claimName)
      disk: "kind == 'Pod' ? firstOf(claim.metadata.ownerReferences[0].name, claim.metadata.name) : name"
    when: object.status.phase != 'Succeeded'
    evidence:
      - label: the image does not fit

finding:
  refines: true
  subject: The size of DataVolumes in {{ namespace }}
  title: "{{ disk == '' ? 'A DataVolume' : 'DataVolume ' + disk }} is too small for its image"
  breaks: [object, 'PersistentVolumeClaim {{ namespace }}/{{ disk }}', 'DataVolume.cdi.kubevirt.io {{ namespace }}/{{ disk }}', 'Pod {{ namespace }}/{{ importer }}']

tests:
  - name: the DataVolume says so
    objects:
      - {apiVersion: cdi.kubevirt.io/v1beta1, kind: DataVolume, metadata: {name: disk, namespace: shop}, spec: {pvc: {resources: {requests: {storage: 5Gi}}}}, status: {phase: ImportInProgress, conditions: [{type: Running, status: 'False', reason: Error, message: DataVolume too small to contain image}]}}
      - {kind: PersistentVolumeClaim, metadata: {name: disk, namespace: shop, annotations: {cdi.kubevirt.io/storage.import.importPodName: importer-disk}}}
    expect: error
    cites: [5Gi]
  - name: the importer says so
    objects:
      - {kind: Pod, metadata: {name: importer-prime-1a, namespace: shop}, spec: {volumes: [{persistentVolumeClaim: {claimName: prime-1a}}]}, status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]}}
      - {kind: PersistentVolumeClaim, metadata: {name: prime-1a, namespace: shop, ownerReferences: [{apiVersion: v1, kind: PersistentVolumeClaim, name: disk}]}}
    logs:
      - {container: shop/importer-prime-1a/importer, repeat: 9, lines: ['virtual image size 10737418240 is larger than the reported available storage 5073430528. A larger PVC is required']}
    expect: error
    says: [DataVolume disk is too small]
  - name: the import is under way
    objects:
      - {apiVersion: cdi.kubevirt.io/v1beta1, kind: DataVolume, metadata: {name: disk, namespace: shop}, spec: {storage: {resources: {requests: {storage: 30Gi}}}}, status: {phase: ImportInProgress, conditions: [{type: Running, status: 'True', reason: Pod is running}]}}
    expect: quiet
