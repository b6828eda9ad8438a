format: 1
id: noobaa-store-failing
title: NooBaa cannot use a backing store
severity: error
explanation: >-
  The buckets that keep their data in this store fail their reads or writes, and with them a registry, Quay,
  Loki or backups on those buckets. The store's mode says whether its credentials, its target bucket, its pods
  or its space is at fault.
remedy: >-
  Check that the store's endpoint answers from the cluster, and read `oc -n {{ namespace }} logs noobaa-core-0
  -c core`. Do not delete the store, which holds the buckets' data.
risk: read-only
references:
  - noobaa/noobaa-operator pkg/backingstore/reconciler.go
  - noobaa/noobaa-operator pkg/namespacestore/reconciler.go

select:
  - objects: [BackingStore.noobaa.io, NamespaceStore.noobaa.io]
    let:
      mode: object.status.mode.modeCode
      said: object.status.conditions[0]
      why: "mode in ['', 'OPTIMAL', 'INITIALIZING'] ? said.message : mode"
    when: object.status.phase == 'Rejected' || mode == 'LOW_CAPACITY'
    evidence:
      - {field: said.message, label: NooBaa's verdict}
      - {field: object.status.mode.modeCode, label: the store's mode}

finding:
  title: "NooBaa cannot use {{ kind }} {{ name }}: {{ why ?? 'it is rejected' }}"
  since: said.lastTransitionTime
  grace: 5m
  breaks: [object, 'NooBaa.noobaa.io {{ namespace }}/noobaa']
  suspects: [Ceph.ceph.rook.io pools, 'StatefulSet {{ namespace }}/noobaa-core', 'StatefulSet {{ namespace }}/noobaa-db-pg']
  variants:
    - when: mode == 'LOW_CAPACITY'
      title: NooBaa's {{ kind }} {{ name }} is nearly full
      severity: warning
      breaks: []
    - when: mode.endsWith('_CAPACITY')
      remedy: >-
        Give the store more room, which for a pool of volumes means raising `spec.pvPool.numVolumes`. That
        number cannot be lowered again.
      risk: disruptive
    - when: why.matches('AUTH_FAILED|INVALID_CREDENTIALS|Secret')
      remedy: >-
        Put valid credentials for the target bucket into the Secret that `oc -n {{ namespace }} get
        {{ resource }} -o yaml` names. Do not delete the store.
      risk: disruptive
      suspects: []
    - when: mode == 'STORAGE_NOT_EXIST'
      remedy: >-
        The store's target bucket is gone or was renamed. Find out at the provider whether it can be brought
        back, since an empty bucket of that name restores no object.
      risk: read-only
    - when: mode in ['ALL_NODES_OFFLINE', 'HAS_NO_NODES']
      remedy: >-
        See why the store's pods do not run with `oc -n {{ namespace }} describe pods -l pool={{ name }}`. Keep
        their claims, which hold the data.
      risk: read-only

tests:
  - name: the cloud's key was rotated
    objects:
      - apiVersion: noobaa.io/v1alpha1
        kind: BackingStore
        metadata: &store {name: default-store, namespace: openshift-storage}
        status: {phase: Rejected, mode: {modeCode: AUTH_FAILED}, conditions: [{type: Available, status: Unknown, lastTransitionTime: ago(2h), message: 'Backing store mode: AUTH_FAILED'}]}
    expect: error
    says: [AUTH_FAILED, valid credentials]
  - name: it is filling
    objects:
      - {apiVersion: noobaa.io/v1alpha1, kind: BackingStore, metadata: *store, status: {phase: Ready, mode: {modeCode: LOW_CAPACITY}}}
    expect: warning
    says: [numVolumes]
  - name: it is well
    objects:
      - {apiVersion: noobaa.io/v1alpha1, kind: BackingStore, metadata: *store, status: {phase: Ready, mode: {modeCode: OPTIMAL}}}
    expect: quiet
