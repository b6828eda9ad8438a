format: 1
id: ceph-deletion-blocked
title: Rook keeps a deleted resource because something still uses it
severity: warning
explanation: >-
  Rook does not delete a cluster, pool, file system or object store that still has dependents, and stops
  reconciling it meanwhile. The data is still there.
remedy: >-
  Remove the dependents that the message lists, one at a time, only if the deletion was meant and their data is
  no longer needed. If it was a mistake, touch nothing and follow "Restoring CRDs After Deletion" in Rook's
  disaster recovery guide. Do not remove the finalizer.
risk: destructive
references:
  - rook/rook pkg/operator/ceph/reporting/reporting.go
  - rook/rook Documentation/Troubleshooting/disaster-recovery.md

select:
  - objects: [CephCluster.ceph.rook.io, CephBlockPool.ceph.rook.io, CephFilesystem.ceph.rook.io, CephObjectStore.ceph.rook.io, CephBlockPoolRadosNamespace.ceph.rook.io]
    each: conditions
    when: item.type.endsWith('DeletionIsBlocked') && item.status == 'True'
    evidence:
      - {field: item.message, label: what still uses it}

finding:
  title: "{{ kind }} {{ name }} was deleted, but is still in use"
  breaks: object
  grace: 10m

tests:
  - name: a cluster still has pools
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {conditions: [{type: DeletionIsBlocked, status: 'True', reason: ObjectHasDependents, lastTransitionTime: ago(1h), message: 'CephCluster "openshift-storage/ceph" will not be deleted until all dependents are removed: CephBlockPool: [blocks]'}]}}
    expect: warning
    says: [Do not remove the finalizer]
  - name: nothing blocks it any more
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {conditions: [{type: DeletionIsBlocked, status: 'False', reason: ObjectHasNoDependents}]}}
    expect: quiet
