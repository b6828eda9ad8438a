format: 1
id: cdi-clone-source-missing
title: The source of a cloned disk does not exist
severity: error
explanation: >-
  A DataVolume waits without end for the claim or snapshot that it is to copy. For a machine from a template,
  that is a boot source which was never imported.
remedy: >-
  Check the name and namespace in the DataVolume's source. For a boot source, see why it is not ready with `oc
  -n openshift-virtualization-os-images get datasources,dataimportcrons,datavolumes`.
risk: read-only
references:
  - kubevirt/containerized-data-importer pkg/controller/datavolume/clone-controller-base.go

select:
  - messages: The source (?<sort>pvc|snapshot) (?<source>\S+) doesn't exist
    channels: [events, statuses]
    count: 1
    window: 1h
    when: object.status.phase in ['', 'Pending', 'CloneScheduled', 'Unknown']
    evidence:
      - {capture: source, label: there is nothing to copy}

finding:
  subject: The clones of {{ source }}
  title: "{{ name == '' ? 'A DataVolume' : 'DataVolume ' + name }} is to be a copy of {{ source }}, which does not exist"
  grace: 5m
  breaks: object
  suspects: DataVolume.cdi.kubevirt.io {{ object.spec.source.pvc.namespace }}/{{ source }}

tests:
  - name: the boot source was never imported
    objects:
      - {apiVersion: cdi.kubevirt.io/v1beta1, kind: DataVolume, metadata: {name: disk, namespace: shop}, spec: {source: {pvc: {name: rhel9, namespace: images}}}, status: {conditions: [{type: Ready, status: 'False', reason: CloneWithoutSource, lastTransitionTime: ago(1h), message: &missing "The source pvc rhel9 doesn't exist"}]}}
    expect: error
    says: [a copy of rhel9]
  - name: the source appeared
    objects:
      - {apiVersion: cdi.kubevirt.io/v1beta1, kind: DataVolume, metadata: {name: disk, namespace: shop}, status: {phase: Succeeded}}
    events:
      - {about: DataVolume.cdi.kubevirt.io/shop/disk, reason: CloneWithoutSource, message: *missing}
    expect: quiet
