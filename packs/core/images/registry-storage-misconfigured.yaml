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
