format: 1
id: ceph-pgs-unavailable
title: Ceph's placement groups are inactive, or lack copies
severity: error
explanation: >-
  I/O to an inactive placement group hangs, and with it any volume that has data there. A degraded one serves
  with fewer copies, and Rook holds node drains back until it is clean. Both follow from OSDs that are down, or
  from fewer failure domains than a pool keeps copies. Degraded groups are harmless while their number falls.
remedy: >-
  In the toolbox (`oc -n {{ ceph.metadata.namespace ?? 'openshift-storage' }} rsh deploy/rook-ceph-tools`),
  `ceph pg dump_stuck` names the groups and `ceph pg <pg> query` what each waits for. Bring those OSDs back, or
  compare `ceph osd tree` with the pool's size and failure domain. Do not lower `min_size`, mark an OSD lost or
  recreate a group, since each can lose data.
risk: disruptive
references:
  - ceph/ceph doc/rados/operations/health-checks.rst
  - https://github.com/rook/rook/issues/9194

select:
  - objects: CephCluster.ceph.rook.io
    each: "['PG_AVAILABILITY', 'PG_DEGRADED']"
    let:
      ceph: object
      said: object.status.ceph.details[item].message
    when: said != ''
    evidence:
      - {field: said, label: 'Ceph raises {{ item }}'}
  - messages: '(?<said>Reduced data availability: \d+ pgs? \w+(?:, \d+ pgs? \w+)*)'
    keyed_by: []
    channels: [outputs, logs]
    containers: [ceph_health_detail, ceph_status, mon, rook-ceph-operator]
    unless: Health check cleared
    recovered_by: 'Cluster is now healthy|\bhealth: HEALTH_OK'
    let: &lookup
      ceph: objects('CephCluster.ceph.rook.io')[0]
    evidence:
      - label: I/O to these hangs
  - messages: '(?<said>Degraded data redundancy: [^;"(]*[^;"( ])'
    keyed_by: []
    channels: [outputs, logs]
    containers: [ceph_health_detail, ceph_status, mon, rook-ceph-operator]
    unless: Health check cleared
    recovered_by: 'Cluster is now healthy|\bhealth: HEALTH_OK'
    let: *lookup
    evidence:
      - label: these have fewer copies

finding:
  subject: Ceph's placement groups
  title: "Some of Ceph's data cannot be read or written: {{ said.extract(': (.*)') }}"
  breaks: ['CephCluster.ceph.rook.io {{ ceph.metadata.namespace }}/{{ ceph.metadata.name }}', Ceph.ceph.rook.io pools]
  suspects: [Ceph.ceph.rook.io replicas, Ceph.ceph.rook.io recovery]
  variants:
    - when: said.startsWith('Degraded')
      title: "Some of Ceph's data lacks copies: {{ said.extract(': (.*)') }}"
      severity: warning
      breaks: Ceph.ceph.rook.io redundancy
    # The time is that of the whole cluster's health, so it dates this check only while it is fresh.
    - when: age(ceph.status.ceph.lastChanged) < duration('10m')
      since: ceph.status.ceph.lastChanged
      grace: 10m

tests:
  - name: groups are inactive
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {lastChanged: ago(1h), details: {PG_AVAILABILITY: {message: 'Reduced data availability: 4 pgs inactive, 4 pgs incomplete'}}}}}
    expect: error
    says: ['written: 4 pgs inactive', Do not lower]
  - name: groups are degraded
    paste: '[WRN] PG_DEGRADED: Degraded data redundancy: 410/1230 objects degraded (33.333%), 19 pgs degraded'
    expect: warning
  - name: data only moves
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {details: {OBJECT_MISPLACED: {message: 12/900 objects misplaced (1.3%)}}}}}
    expect: quiet
