format: 1
id: cdi-storage-profile-incomplete
title: CDI cannot tell what claim a DataVolume needs
severity: error
explanation: >-
  A DataVolume that gives no access mode takes it from the StorageProfile of its class. No claim is created if
  there is no default class, or if CDI does not know the class's driver and its profile is empty.
remedy: >-
  Set `claimPropertySets` with `oc edit storageprofile {{ class }}`, to the access and volume modes that this
  storage supports. Live migration needs ReadWriteMany.
risk: disruptive
references:
  - kubevirt/containerized-data-importer pkg/controller/datavolume/util.go
  - openshift/runbooks alerts/openshift-virtualization-operator/CDIStorageProfilesIncomplete.md

select:
  - messages:
      - cannot get access mode from StorageProfile (?<class>[\w.-]*\w)
      - no (?:matching )?accessMode specified in StorageProfile (?<class>[\w.-]*\w)
      - spec is missing accessMode and no storageClass to choose profile
    channels: [events, statuses]
    window: 20m
    when: "!has(get('PersistentVolumeClaim', namespace, name).metadata)"
    evidence:
      - label: no claim can be made

finding:
  subject: StorageProfile {{ class }}
  title: "StorageProfile {{ class }} has no access mode, so {{ name == '' ? 'a DataVolume' : 'DataVolume ' + name }} gets no claim"
  breaks: object
  variants:
    - when: class == ''
      subject: The default StorageClass
      title: "There is no default StorageClass, so {{ name == '' ? 'a DataVolume' : 'DataVolume ' + name }} gets no claim"
      remedy: >-
        Choose one for virtual machines with `oc annotate storageclass <class>
        storageclass.kubevirt.io/is-default-virt-class=true`.
      risk: disruptive
    - when: namespace.endsWith('-os-images')
      severity: warning

tests:
  - name: the driver is unknown to CDI
    objects:
      - {apiVersion: cdi.kubevirt.io/v1beta1, kind: DataVolume, metadata: {name: disk, namespace: shop}, status: {conditions: [{type: Bound, status: 'False', reason: ErrClaimNotValid, message: &unknown 'Spec is missing accessMode and volumeMode, cannot get access mode from StorageProfile nfs'}]}}
    expect: error
    says: [oc edit storageprofile nfs]
  - name: there is no default class
    paste: 'Warning  ErrClaimNotValid  2m  datavolume-import-controller  PVC spec is missing accessMode and no storageClass to choose profile'
    expect: error
    subject: The default StorageClass
  - name: the claim exists by now
    objects:
      - {kind: PersistentVolumeClaim, metadata: {name: disk, namespace: shop}}
    events:
      - {about: DataVolume.cdi.kubevirt.io/shop/disk, reason: ErrClaimNotValid, message: *unknown, count: 9}
    expect: quiet
