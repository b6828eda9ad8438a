format: 1
id: ceph-data-damaged
title: Ceph has found damaged or missing objects
severity: error
explanation: >-
  A scrub found copies of an object that differ, which usually means a failing disk. Or Ceph knows of a newer
  version of an object than any running OSD has, and I/O to it hangs.
remedy: >-
  Repair a placement group only if `rados list-inconsistent-obj <pg>` shows the errors on one OSD and the other
  copies agree. `ceph health detail` in the toolbox (`oc -n {{ ceph.metadata.namespace ?? 'openshift-storage' }}
  rsh deploy/rook-ceph-tools`) names the group. Check that OSD's disk, and then run `ceph pg repair <pg>`, for
  one group at a time.
risk: destructive
references:
  - ceph/ceph doc/rados/operations/health-checks.rst
  - https://github.com/rook/rook/issues/11591

select:
  - objects: CephCluster.ceph.rook.io
    each: "['OBJECT_UNFOUND', 'PG_DAMAGED', 'OSD_SCRUB_ERRORS', 'OSD_TOO_MANY_REPAIRS']"
    let:
      ceph: object
      said: object.status.ceph.details[item].message
    when: said != ''
    evidence:
      - {field: said, label: 'Ceph raises {{ item }}'}
  - messages:
      - '(?<said>\d+/\d+ objects unfound)'
      - '(?<said>Possible data damage: \d+ pgs? \w+)'
    keyed_by: []
    channels: [outputs, logs]
    containers: [ceph_health_detail, ceph_status, mon, rook-ceph-operator]
    unless: Health check cleared
    recovered_by: 'Cluster is now healthy|\bhealth: HEALTH_OK'
    let:
      ceph: objects('CephCluster.ceph.rook.io')[0]
    evidence:
      - label: Ceph reports damage

finding:
  subject: Ceph's objects
  title: "Ceph has found damaged data: {{ said }}"
  breaks: 'CephCluster.ceph.rook.io {{ ceph.metadata.namespace }}/{{ ceph.metadata.name }}'
  variants:
    - when: said.contains('unfound')
      title: "Ceph cannot find the newest copy of some objects: {{ said }}"
      remedy: >-
        In the toolbox (`oc -n {{ ceph.metadata.namespace ?? 'openshift-storage' }} rsh
        deploy/rook-ceph-tools`), `ceph pg <pg> query` lists the OSDs that may hold them, under
        `might_have_unfound`. Bring those back, and keep their disks. Marking the objects lost discards data for
        good, so leave that to support.
      risk: disruptive
      suspects: Ceph.ceph.rook.io replicas
    - when: item == 'OSD_TOO_MANY_REPAIRS'
      severity: warning

tests:
  - name: a scrub found a bad copy
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {details: {OSD_SCRUB_ERRORS: {message: 1 scrub errors}, PG_DAMAGED: {message: 'Possible data damage: 1 pg inconsistent'}}}}}
    expect: error
    findings: 1
    says: [list-inconsistent-obj]
  - name: objects are unfound
    paste: '[WRN] OBJECT_UNFOUND: 2/184703 objects unfound (0.001%)'
    expect: error
    never_says: [pg repair]
  - name: scrubs are only late
    files:
      ceph/must_gather_commands/ceph_status: '[WRN] PG_NOT_DEEP_SCRUBBED: 27 pgs not deep-scrubbed in time'
    expect: quiet
