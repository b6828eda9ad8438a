format: 1
id: ceph-full
title: Ceph is full, or nearly so
severity: error
explanation: >-
  When one OSD passes the full ratio, 85% in Data Foundation, every pool that uses it refuses writes, and even
  deletions wait. Before that Ceph warns, and then stops moving data onto the OSD. A pool that reaches its quota
  is full as well.
remedy: >-
  In the toolbox (`oc -n {{ ceph.metadata.namespace ?? 'openshift-storage' }} rsh deploy/rook-ceph-tools`),
  `ceph df detail` and `ceph osd df` show what is full. Add disks, or raise the pool's quota if that is the
  limit. If no disk can be added, call support: a full cluster refuses deletions too, and an OSD that fills up
  under a raised full ratio may not start again. Never remove an OSD from a full cluster.
risk: disruptive
references:
  - ceph/ceph doc/rados/operations/health-checks.rst
  - openshift/runbooks alerts/openshift-container-storage-operator/CephClusterReadOnly.md

select:
  - objects: CephCluster.ceph.rook.io
    each: "['OSD_FULL', 'POOL_FULL', 'OSD_BACKFILLFULL', 'PG_BACKFILL_FULL', 'PG_RECOVERY_FULL', 'OSD_NEARFULL', 'POOL_BACKFILLFULL', 'POOL_NEARFULL', 'POOL_NEAR_FULL']"
    let:
      ceph: object
      said: object.status.ceph.details[item].message
    when: said != ''
    evidence:
      - {field: said, label: 'Ceph raises {{ item }}'}
  - messages:
      - '(?<said>\d+ full osd\(s\))'
      - '(?<said>\d+ pool\(s\) full)'
    keyed_by: []
    channels: [outputs, logs]
    containers: [ceph_health_detail, ceph_status, mon, rook-ceph-operator]
    unless: Health check cleared
    recovered_by: 'Cluster is now healthy|\bhealth: HEALTH_OK'
    let: &lookup
      ceph: objects('CephCluster.ceph.rook.io')[0]
    evidence:
      - label: writes are refused
  - messages:
      - '(?<said>\d+ (?:near|backfill)full osd\(s\))'
      - '(?<said>\d+ pool\(s\) (?:near|backfill)full)'
    keyed_by: []
    channels: [outputs, logs]
    containers: [ceph_health_detail, ceph_status, mon, rook-ceph-operator]
    unless: Health check cleared
    recovered_by: 'Cluster is now healthy|\bhealth: HEALTH_OK'
    let: *lookup
    evidence:
      - label: little room is left

finding:
  subject: Ceph's capacity
  title: "Ceph is nearly full: {{ said }}"
  severity: warning
  concerns: 'CephCluster.ceph.rook.io {{ ceph.metadata.namespace }}/{{ ceph.metadata.name }}'
  variants:
    - when: said.matches(r'\d full osd|pool\(s\) full')
      title: "Ceph is full and refuses writes: {{ said }}"
      severity: error
      breaks: ['CephCluster.ceph.rook.io {{ ceph.metadata.namespace }}/{{ ceph.metadata.name }}', Ceph.ceph.rook.io pools, Ceph.ceph.rook.io recovery]
    - when: said.matches('backfill|recovery')
      breaks: Ceph.ceph.rook.io recovery

tests:
  - name: one OSD is full and others nearly
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {details: {OSD_NEARFULL: {message: 2 nearfull osd(s)}, OSD_FULL: {message: 1 full osd(s)}}}}}
    expect: error
    findings: 1
    says: ['refuses writes: 1 full osd(s)']
  - name: a pasted warning
    paste: 'HEALTH_WARN 3 nearfull osd(s); 12 pool(s) nearfull'
    expect: warning
    never_says: [refuses writes]
  - name: a pasted error
    paste: 'HEALTH_ERR 1 backfillfull osd(s); 2 full osd(s); 12 pool(s) full'
    expect: error
  - name: the ratios themselves
    files:
      ceph/must_gather_commands/ceph_status: "full_ratio 0.85\nbackfillfull_ratio 0.8\nnearfull_ratio 0.75"
    expect: quiet
