format: 1
id: registry-storage-misconfigured
title: The image registry has no working storage
severity: error
component: Image Registry
explanation: >-
  The internal registry is Managed, but has no storage backend, several, or one that it cannot use. Builds and
  pushes fail, and an install or update waits for the operator. A registry that is Removed, as it starts out on
  bare metal and vSphere, needs none.
remedy: >-
  Configure exactly one working backend under spec.storage with `oc edit configs.imageregistry.operator.openshift.io
  cluster`. Do not set managementState to Removed on a registry that holds images, since the operator may delete its
  storage.
risk: disruptive
references:
  - openshift/cluster-image-registry-operator pkg/storage/storage.go
  - openshift/cluster-image-registry-operator pkg/resource/generator.go
  - openshift/cluster-image-registry-operator pkg/storage/pvc/pvc.go
reads: Config.imageregistry.operator.openshift.io
select:
  - messages: 'unable to sync storage configuration: [^\n]+|storage backend not configured'
    channels: statuses
    when: "get('Config.imageregistry.operator.openshift.io', 'cluster').spec.managementState != 'Removed'"
    evidence:
      - label: why the registry has no storage
finding:
  subject: The image registry
  grace: 5m
  severity: error
  breaks: operator image-registry
  variants:
    - when: message.contains('access mode')
      remedy: >-
        A ReadWriteOnce claim needs `replicas` at 1 and `rolloutStrategy` at Recreate, which you set with `oc edit
        configs.imageregistry.operator.openshift.io cluster`. More replicas need a ReadWriteMany claim.
      risk: disruptive
    - when: >-
        !message.matches('not configured|exactly one storage type|access mode')
      remedy: >-
        The backend that is configured does not answer, or refuses the operator. Restore its bucket or claim, its
        credentials or the way to it; `oc get configs.imageregistry.operator.openshift.io cluster -o yaml` shows which
        it is. Another backend would start without the stored images.
      risk: disruptive

tests:
  - name: it has no backend
    objects:
      - {apiVersion: imageregistry.operator.openshift.io/v1, kind: Config, metadata: {name: cluster}, spec: {managementState: Managed}}
      - kind: ClusterOperator
        metadata: {name: image-registry}
        status:
          conditions:
            - {type: Degraded, status: 'True', lastTransitionTime: ago(30m), message: 'Degraded: Error: storage backend not configured'}
    expect: error
  - name: it has two
    objects:
      - kind: ClusterOperator
        metadata: {name: image-registry}
        status:
          conditions:
            - type: Progressing
              status: 'True'
              lastTransitionTime: ago(30m)
              message: 'Progressing: Unable to apply resources: unable to sync storage configuration: exactly one storage type should be configured at the same time, got 2: [EmptyDir PVC]'
    expect: error
    cites: [exactly one storage type]
  - name: it is removed
    objects:
      - {apiVersion: imageregistry.operator.openshift.io/v1, kind: Config, metadata: {name: cluster}, spec: {managementState: Removed}}
      - kind: ClusterOperator
        metadata: {name: image-registry}
        status:
          conditions:
            - {type: Degraded, status: 'True', lastTransitionTime: ago(30m), message: 'Degraded: Error: storage backend not configured'}
    expect: quiet
  - name: two replicas cannot share the claim
    paste: 'unable to sync storage configuration: cannot use ReadWriteOnce access mode with more than one replica of the image registry'
    expect: error
    says: [Recreate]
  - name: the backend refuses the operator
    paste: 'unable to sync storage configuration: AccessDenied: Access Denied'
    expect: error
    says: [its credentials]
    never_says: [Configure exactly one]
