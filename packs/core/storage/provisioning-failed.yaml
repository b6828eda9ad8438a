format: 1
id: provisioning-failed
title: A volume cannot be provisioned
severity: error
layer: services
component: Storage
explanation: >-
  A claim stays Pending because its driver fails or never answers, its StorageClass does not exist, or it has
  no class at all. Pods that use it cannot be scheduled. A failure is harmless once a retry has bound the
  claim.
remedy: >-
  Give the driver what its error asks for, such as valid credentials or more quota, and the claim is retried by
  itself. If the error is about a parameter in `oc get storageclass {{ class }} -o yaml`, create a new class, since
  parameters cannot be edited.
risk: disruptive
references:
  - k8s.io/kubernetes/pkg/controller/volume/events/event.go
  - k8s.io/kubernetes/pkg/controller/volume/persistentvolume/pv_controller.go
  - kubernetes-sigs/sig-storage-lib-external-provisioner controller/controller.go
reads: PersistentVolumeClaim
select:
  - messages: 'failed to provision volume with StorageClass "(?<class>[^"]+)".*'
    channels: events
    recovered_by: Successfully provisioned volume
    evidence:
      - label: the driver's error
    finding: &driverFails
      subject: StorageClass {{ class }}
      title: "{{ class == '' ? 'A StorageClass' : 'StorageClass ' + class }} fails to provision volumes"
      suspects: operator cloud-credential
      variants:
        - when: message.matches('(?i)(mkdir|chmod|chown|open) /.*(permission denied|read-only file system|operation not permitted)')
          remedy: >-
            The provisioner may not write to its backing directory. On the storage server, correct that directory's
            owner and mode, or the export's options, such as root squashing. The claim is then retried by itself.
          risk: disruptive
  # From version 6, external-provisioner reports the driver's bare error.
  - messages: '(?:Volume provisioning failed with infeasible error|^rpc error: code = |ProvisioningFailed\b.* rpc error: code = ).*'
    channels: events
    reasons: ProvisioningFailed
    unless: failed to provision volume with StorageClass
    recovered_by: Successfully provisioned volume
    let:
      class: object.spec.storageClassName
    when: kind == 'PersistentVolumeClaim' || match.contains('ProvisioningFailed') || match.contains('infeasible')
    evidence:
      - label: the driver's error
    finding: *driverFails
  - messages: 'storageclass\.storage\.k8s\.io "(?<class>[^"]+)" not found'
    channels: events
    evidence:
      - label: the claim asks for this class
    finding:
      subject: StorageClass {{ class }}
      title: Claims ask for StorageClass {{ class }}, which does not exist
      remedy: >-
        Create that class, or have the workload ask for one that `oc get storageclass` lists.
      risk: disruptive
  - messages: no persistent volumes available for this claim and no storage class is set
    channels: events
    evidence:
      - label: nothing can provide a volume
    finding:
      subject: the default StorageClass
      title: Claim {{ name }} has no StorageClass, and no volume fits it
      remedy: >-
        Create a volume that fits, or choose a default class with `oc annotate storageclass <class>
        storageclass.kubernetes.io/is-default-class=true`. Before 4.13, recreate the claim afterwards.
      risk: disruptive
      variants:
        - when: >-
            objects('StorageClass').exists(c, c.metadata.annotations['storageclass.kubernetes.io/is-default-class'] ==
            'true')
          remedy: >-
            There is a default class, but this claim has an empty `storageClassName` or is older than it. Create a
            volume that fits, or have the workload use a claim that names a class from `oc get storageclass`.
          risk: disruptive
  - messages: 'waiting for a volume to be created,? either by (?:the )?external provisioner ["''](?<driver>[^"'']+)["'']'
    channels: events
    count: 10
    span: 5m
    recovered_by: Successfully provisioned volume
    evidence:
      - label: the driver has not delivered
    finding:
      subject: StorageClass {{ object.spec.storageClassName }}
      title: Provisioner {{ driver }} does not create the volumes that are asked of it
      role: symptom
      remedy: Check that the driver is installed, with `oc get csidriver {{ driver }}`, and read its controller's `csi-provisioner` log.
      risk: read-only
      suspects: operator storage
finding:
  grace: 5m
  variants:
    # It becomes an error when a pod turns out to wait for the claim.
    - when: namespace != '' && !isPlatform(namespace)
      severity: warning
tests:
  - name: the cloud refuses
    objects:
      - &pending {kind: PersistentVolumeClaim, metadata: {name: data, namespace: openshift-monitoring}, spec: {storageClassName: fast}, status: {phase: Pending}}
    events:
      - &refused {about: &claim PersistentVolumeClaim/openshift-monitoring/data, reason: ProvisioningFailed, message: 'failed to provision volume with StorageClass "fast": rpc error: VolumeLimitExceeded', count: 9}
      - &waiting {about: *claim, reason: ExternalProvisioning, type: Normal, message: 'waiting for a volume to be created, either by external provisioner "disk.example.com" or manually created by system administrator', count: 99}
    expect: error
    findings: 1
    says: [fails to provision]
  - name: the driver never answers
    objects: [*pending]
    events: [*waiting]
    expect: error
    says: [disk.example.com]
  - name: the newer wording of that
    paste: "Waiting for a volume to be created either by the external provisioner 'disk.example.com' or manually by the system administrator."
    expect: error
  - name: a user's claim names an unknown class
    objects:
      - {kind: PersistentVolumeClaim, metadata: {name: data, namespace: shop}, status: {phase: Pending}}
    events:
      - {about: PersistentVolumeClaim/shop/data, reason: ProvisioningFailed, message: 'storageclass.storage.k8s.io "fats" not found', count: 9}
    expect: warning
    subject: StorageClass fats
  - name: there is no default class
    objects: [*pending]
    events:
      - {about: *claim, reason: FailedBinding, type: Normal, message: no persistent volumes available for this claim and no storage class is set, count: 99}
    expect: error
  - name: a retry succeeded
    objects:
      - {kind: PersistentVolumeClaim, metadata: {name: data, namespace: openshift-monitoring}, status: {phase: Bound}}
    events: [*refused, *waiting]
    expect: quiet
  - name: the volume was provisioned in the end
    paste: |
      2m  Normal  ExternalProvisioning   persistentvolumeclaim/db  waiting for a volume to be created, either by external provisioner "csi.example.com" or manually
      2m  Normal  ProvisioningSucceeded  persistentvolumeclaim/db  Successfully provisioned volume pvc-0b1c
    expect: recovered
  - name: the provisioner may not write to its export
    events:
      - {about: PersistentVolumeClaim/openshift-monitoring/data, reason: ProvisioningFailed, count: 20, message: 'failed to provision volume with StorageClass "files": mkdir /exports/data: permission denied'}
    expect: warning
    says: [backing directory]
    never_says: [quota]
  - name: a newer provisioner gives only the driver's error
    objects: [*pending]
    events:
      - {about: *claim, reason: ProvisioningFailed, message: 'rpc error: code = ResourceExhausted desc = VolumeLimitExceeded', count: 9}
      - *waiting
    expect: error
    findings: 1
    says: [StorageClass fast fails to provision]
  - name: a newer provisioner's error, pasted
    paste: 'Warning  ProvisioningFailed  2m  disk.example.com_a_1f  rpc error: code = Internal desc = no such pool'
    expect: error
    says: [A StorageClass fails]
  - name: another call's error, pasted
    paste: 'rpc error: code = Unavailable desc = connection refused'
    expect: quiet
  - name: the claim passes over the default class
    objects:
      - *pending
      - {kind: StorageClass, metadata: {name: fast, annotations: {storageclass.kubernetes.io/is-default-class: 'true'}}}
    events:
      - {about: *claim, reason: FailedBinding, type: Normal, message: no persistent volumes available for this claim and no storage class is set, count: 99}
    expect: error
    never_says: [oc annotate]
