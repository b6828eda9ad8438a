name: an OSD's store is corrupt, and Ceph reports all that follows
version: 4.18.1
objects:
  - apiVersion: ceph.rook.io/v1
    kind: CephCluster
    metadata: {name: ceph, namespace: openshift-storage}
    status:
      ceph:
        health: HEALTH_WARN
        lastChanged: ago(40m)
        details:
          OSD_DOWN: {message: 1 osds down, severity: HEALTH_WARN}
          PG_DEGRADED: {message: 'Degraded data redundancy: 410/1230 objects degraded (33.333%)', severity: HEALTH_WARN}
          SLOW_OPS: {message: '95 slow ops, oldest one blocked for 1374 sec, osd.0 has slow ops', severity: HEALTH_WARN}
          RECENT_CRASH: {message: 9 daemons have recently crashed, severity: HEALTH_WARN}
  - kind: Deployment
    metadata: {name: rook-ceph-osd-1, namespace: openshift-storage}
    spec: {replicas: 1, selector: {matchLabels: {osd: '1'}}, template: {metadata: {labels: {osd: '1'}}}}
    status: {replicas: 1, conditions: [{type: Available, status: 'False', lastTransitionTime: ago(40m)}]}
  - kind: Pod
    metadata:
      name: rook-ceph-osd-1-6d5f-x2x
      namespace: openshift-storage
      labels: {osd: '1', pod-template-hash: 6d5f}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: rook-ceph-osd-1-6d5f, controller: true}]
    status:
      phase: Running
      conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
      containerStatuses: [{name: osd, restartCount: 12, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(1m)}}}]
logs:
  - {container: openshift-storage/rook-ceph-osd-1-6d5f-x2x/osd, repeat: 5, lines: ['-1 rocksdb: verify_sharding unable to list column families: Corruption: checksum mismatch']}
first: ceph-store-damaged
culprit: rook-ceph-osd-1
proof: checksum mismatch
explains: [crash-loop, ceph-osd-down, ceph-pgs-unavailable, ceph-slow-ops, ceph-health-check]
