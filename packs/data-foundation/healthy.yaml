tests:
  - name: an internal cluster with three OSDs and NooBaa
    version: 4.18.9
    objects:
      - apiVersion: ocs.openshift.io/v1
        kind: StorageCluster
        metadata: {name: ocs-storagecluster, namespace: openshift-storage, creationTimestamp: ago(90d)}
        status:
          phase: Ready
          conditions:
            - {type: VersionMismatch, status: 'False', reason: VersionMatched, message: Version check successful, lastTransitionTime: ago(90d)}
            - {type: ReconcileComplete, status: 'True', reason: ReconcileCompleted, message: &done Reconcile completed successfully, lastTransitionTime: ago(9d)}
            - {type: Available, status: 'True', reason: ReconcileCompleted, message: *done, lastTransitionTime: ago(9d)}
            - {type: Progressing, status: 'False', reason: ReconcileCompleted, message: *done, lastTransitionTime: ago(9d)}
            - {type: Degraded, status: 'False', reason: ReconcileCompleted, message: *done, lastTransitionTime: ago(9d)}
            - {type: Upgradeable, status: 'True', reason: ReconcileCompleted, message: *done, lastTransitionTime: ago(9d)}
      - apiVersion: ceph.rook.io/v1
        kind: CephCluster
        metadata: {name: ocs-storagecluster-cephcluster, namespace: openshift-storage, creationTimestamp: ago(90d)}
        status:
          phase: Ready
          state: Created
          message: Cluster created successfully
          conditions: [{type: Ready, status: 'True', reason: ClusterCreated, message: Cluster created successfully, lastTransitionTime: ago(90d)}]
          ceph: {health: HEALTH_OK, previousHealth: HEALTH_WARN, lastChanged: ago(3h), lastChecked: ago(30s), capacity: {bytesTotal: 1649267441664, bytesUsed: 412316860416}}
      - {apiVersion: ceph.rook.io/v1, kind: CephBlockPool, metadata: {name: ocs-storagecluster-cephblockpool, namespace: openshift-storage}, status: {phase: Ready, mirroringStatus: {}}}
      - {apiVersion: ceph.rook.io/v1, kind: CephFilesystem, metadata: {name: ocs-storagecluster-cephfilesystem, namespace: openshift-storage}, status: {phase: Ready}}
      - apiVersion: noobaa.io/v1alpha1
        kind: NooBaa
        metadata: {name: noobaa, namespace: openshift-storage}
        status:
          phase: Ready
          conditions:
            - {type: Available, status: 'True', reason: SystemPhaseReady, lastTransitionTime: ago(9d)}
            - {type: Degraded, status: 'False', reason: SystemPhaseReady, lastTransitionTime: ago(9d)}
            - {type: KMS-Type, status: k8s, lastTransitionTime: ago(90d)}
            - {type: KMS-Status, status: Sync, lastTransitionTime: ago(90d)}
      - apiVersion: noobaa.io/v1alpha1
        kind: BackingStore
        metadata: {name: noobaa-default-backing-store, namespace: openshift-storage}
        status: {phase: Ready, mode: {modeCode: OPTIMAL}, conditions: [{type: Available, status: 'True', reason: BackingStorePhaseReady, message: 'Backing store mode: OPTIMAL'}]}
      - {kind: Pod, metadata: {name: rook-ceph-mon-a-7b9c-k2x, namespace: openshift-storage}, spec: &node {nodeName: worker-0}, status: &ready {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(3h)}]}}
      - {kind: Pod, metadata: {name: rook-ceph-osd-0-5d8f-p7q, namespace: openshift-storage}, spec: *node, status: *ready}
      - {kind: Pod, metadata: {name: rook-ceph-osd-prepare-worker-0-w4z, namespace: openshift-storage}, spec: *node, status: {phase: Succeeded}}
    logs:
      - container: openshift-storage/rook-ceph-mon-a-7b9c-k2x/mon
        from: 200m
        until: 3h
        repeat: 3
        lines:
          - 'log_channel(cluster) log [WRN] : Health check failed: 1 osds down (OSD_DOWN)'
          - 'log_channel(cluster) log [WRN] : Health check failed: 1/3 mons down, quorum a,b (MON_DOWN)'
          - 'log_channel(cluster) log [INF] : Cluster is now healthy'
      - {container: openshift-storage/rook-ceph-osd-0-5d8f-p7q/osd, repeat: 30, lines: ['4 rocksdb: Options.error_if_exists: 0']}
      - container: openshift-storage/rook-ceph-osd-prepare-worker-0-w4z/provision
        until: 9d
        lines: ['I | cephosd: skipping device "sda4" because it contains a filesystem "crypto_LUKS"']
    files:
      ceph/must_gather_commands/ceph_health_detail: HEALTH_OK
      ceph/must_gather_commands/ceph_status: |2
          cluster:
            health: HEALTH_OK
          services:
            mon: 3 daemons, quorum a,b,c (age 3h)
            mds: 1/1 daemons up, 1 hot standby
            osd: 3 osds: 3 up (since 3h), 3 in (since 3M)
          data:
            pgs:     169 active+clean
      ceph/must_gather_commands/ceph_healthcheck_history_ls: |
        Healthcheck Name  First Seen (UTC)     Last seen (UTC)      Count  Active
        OSD_DOWN          2024/01/03 09:10:00  2024/03/01 09:10:00      4    No
      ceph/must_gather_commands/ceph_log_last_10000_debug_cluster: |
        2024-01-03T09:10:00.000000+0000 mon.a (mon.0) 71 : cluster [WRN] Health check failed: clock skew detected on mon.c (MON_CLOCK_SKEW)
