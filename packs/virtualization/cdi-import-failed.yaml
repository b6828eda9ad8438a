format: 1
id: cdi-import-failed
title: CDI cannot fetch or convert a disk image
severity: error
explanation: >-
  The importer pod cannot reach its source, is refused by it, does not trust its certificate, or gets something
  that is no disk image. It is restarted without end, and the virtual machine waits. In a disconnected cluster
  this befalls the boot sources that are imported by default.
remedy: >-
  Check that the address in the DataVolume's `spec.source` answers from a pod in
  {{ namespace ?? 'its namespace' }}, through the cluster's proxy if it has one, and that it serves the disk
  image itself.
risk: read-only
references:
  - kubevirt/containerized-data-importer cmd/cdi-importer/importer.go
  - kubevirt/containerized-data-importer pkg/importer/http-datasource.go
  - openshift/runbooks alerts/openshift-virtualization-operator/CDIDataImportCronOutdated.md

select:
  - objects: DataVolume.cdi.kubevirt.io
    let:
      disk: name
      said: condition('Running').message
      importer: get('PersistentVolumeClaim', namespace, name).metadata.annotations['cdi.kubevirt.io/storage.import.importPodName']
    when: >-
      object.status.phase != 'Succeeded' && said.matches('Unable to (connect to .* data source|process data)') &&
      !said.matches('(?i)permission denied|no space left|quota exceeded|larger than|scratch space required')
    evidence:
      - {field: said, label: the importer's error}
      - {field: 'firstOf(object.spec.source.http.url, object.spec.source.registry.url)', label: the source}
  - messages:
      - 'Unable to connect to (?:http|s3|gcs|registry|imageio|vddk) data source: .*'
      - 'Unable to process data: .*(?:source data|data source|registry|qemu-img|nbdkit|image).*'
      - 'nbdkit: curl\[\d+\]: error: .*'
    channels: [logs, events, statuses]
    containers: [importer]
    unless: 'permission denied|no space left|quota exceeded|larger than|scratch space required'
    let:
      said: match
      claim: get('PersistentVolumeClaim', namespace, object.spec.volumes[0].persistentVolumeClaim.claimName)
      disk: "kind == 'Pod' ? firstOf(claim.metadata.ownerReferences[0].name, claim.metadata.name) : name"
    when: object.status.phase != 'Succeeded'
    evidence:
      - label: the importer's error

finding:
  refines: true
  subject: The imports in {{ namespace }}
  title: "{{ disk == '' ? 'A DataVolume' : 'DataVolume ' + disk }} cannot be imported: {{ gist(said) }}"
  breaks: [object, 'PersistentVolumeClaim {{ namespace }}/{{ disk }}', 'DataVolume.cdi.kubevirt.io {{ namespace }}/{{ disk }}', 'Pod {{ namespace }}/{{ importer }}']
  variants:
    - when: namespace.endsWith('-os-images')
      severity: warning
      remedy: >-
        These are the default boot sources. In a disconnected cluster, mirror them, or turn off
        `enableCommonBootImageImport` in the HyperConverged resource. Machines that exist are not affected.
      risk: disruptive
    - when: said.contains('x509')
      remedy: >-
        Put the source's CA into a ConfigMap in {{ namespace ?? 'the same namespace' }}, and import into a new
        DataVolume with that as `certConfigMap` of its source.
      risk: disruptive
    - when: said.matches('(?i)got 40[13]|unauthorized|authentication required')
      remedy: >-
        Import into a new DataVolume with a `secretRef` in its source, to a Secret that holds `accessKeyId` and
        `secretKey`.
      risk: disruptive

tests:
  - name: the source has a private CA
    objects:
      - apiVersion: cdi.kubevirt.io/v1beta1
        kind: DataVolume
        metadata: {name: disk, namespace: shop}
        spec: {source: {http: {url: 'https://images.example.com/db.qcow2'}}}
        status: {phase: ImportInProgress, conditions: [{type: Running, status: 'False', message: 'Unable to connect to http data source: x509: certificate signed by unknown authority'}]}
      - {kind: PersistentVolumeClaim, metadata: {name: disk, namespace: shop, annotations: {cdi.kubevirt.io/storage.import.importPodName: importer-disk}}}
    expect: error
    says: [certConfigMap]
  - name: a boot source cannot be reached
    objects:
      - {kind: Pod, metadata: {name: importer-prime-1a, namespace: openshift-virtualization-os-images}, spec: {volumes: [{persistentVolumeClaim: {claimName: prime-1a}}]}, status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]}}
      - {kind: PersistentVolumeClaim, metadata: {name: prime-1a, namespace: openshift-virtualization-os-images, ownerReferences: [{apiVersion: v1, kind: PersistentVolumeClaim, name: fedora-1a}]}}
    logs:
      - {container: openshift-virtualization-os-images/importer-prime-1a/importer, repeat: 9, lines: ['Unable to process data: pinging container registry quay.io: i/o timeout']}
    expect: warning
    says: [enableCommonBootImageImport]
  - name: the importer restarts to get scratch space
    objects:
      - {apiVersion: cdi.kubevirt.io/v1beta1, kind: DataVolume, metadata: {name: disk, namespace: shop}, spec: {source: {registry: {url: 'docker://quay.io/a/b'}}}, status: {phase: ImportInProgress, conditions: [{type: Running, status: 'False', message: 'Unable to process data: scratch space required and none found'}]}}
    expect: quiet
