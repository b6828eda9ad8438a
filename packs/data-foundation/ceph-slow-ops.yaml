format: 1
id: ceph-slow-ops
title: Ceph's requests or heartbeats are slow
severity: warning
explanation: >-
  Requests have waited for over 30 seconds, or heartbeats between OSDs for over one. Volumes stall meanwhile. If
  no OSD is down or full, the cause is a slow disk, or a network that loses packets or has mixed MTUs.
remedy: >-
  In the toolbox (`oc -n {{ ceph.metadata.namespace ?? 'openshift-storage' }} rsh deploy/rook-ceph-tools`),
  `ceph health detail` names the daemons and `ceph osd perf` gives each disk's latency. If they share a node,
  check its disks and load; if they do not, the network between their nodes.
risk: disruptive
references:
  - https://github.com/rook/rook/issues/9194
  - rook/rook Documentation/Troubleshooting/ceph-csi-common-issues.md

select:
  - objects: CephCluster.ceph.rook.io
    each: "['SLOW_OPS', 'OSD_SLOW_PING_TIME_BACK', 'OSD_SLOW_PING_TIME_FRONT', 'BLUESTORE_SLOW_OP_ALERT', 'MDS_SLOW_METADATA_IO']"
    let:
      ceph: object
      said: object.status.ceph.details[item].message
    when: said != ''
    evidence:
      - {field: said, label: 'Ceph raises {{ item }}'}
  - messages:
      - '(?<said>\d+ slow ops, oldest one blocked for \d+ sec(?:, [^;"]*ha(?:s|ve) slow ops)?)'
      - '(?<said>Slow OSD heartbeats on (?:back|front) \(longest [\d.]+ms\))'
      - (?<said>\d+ MDSs report slow metadata IOs)
    keyed_by: []
    channels: [outputs, logs]
    containers: [ceph_health_detail, ceph_status, mon, rook-ceph-operator]
    unless: Health check cleared
    recovered_by: 'Cluster is now healthy|\bhealth: HEALTH_OK'
    let:
      ceph: objects('CephCluster.ceph.rook.io')[0]
    evidence:
      - label: Ceph is slow

finding:
  subject: Ceph's latency
  title: "Ceph is slow: {{ said }}"
  concerns: 'CephCluster.ceph.rook.io {{ ceph.metadata.namespace }}/{{ ceph.metadata.name }}'
  suspects: [Ceph.ceph.rook.io pools, Ceph.ceph.rook.io replicas, Ceph.ceph.rook.io clocks]
  variants:
    - when: item == 'SLOW_OPS' || said.contains('oldest one blocked')
      breaks: Ceph.ceph.rook.io requests

tests:
  - name: requests are blocked
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {details: {SLOW_OPS: {message: '95 slow ops, oldest one blocked for 1374 sec, daemons [osd.0,osd.4] have slow ops.'}}}}}
    expect: warning
    says: ['osd.0,osd.4']
  - name: heartbeats are slow
    paste: '[WRN] OSD_SLOW_PING_TIME_BACK: Slow OSD heartbeats on back (longest 4118.001ms)'
    expect: warning
  - name: it was slow hours ago
    logs:
      - {container: openshift-storage/rook-ceph-mon-a-1/mon, lines: ['Health check update: 3 slow ops, oldest one blocked for 34 sec, osd.1 has slow ops (SLOW_OPS)'], repeat: 9, from: 3h, until: 2h}
    expect: recovered
