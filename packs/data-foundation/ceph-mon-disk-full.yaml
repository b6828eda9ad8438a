format: 1
id: ceph-mon-disk-full
title: A Ceph monitor is short of disk space
severity: warning
explanation: >-
  Ceph warns when the file system under a monitor has less than 30% free, and the monitor stops at 5%. With
  local disks that file system is the node's own, shared with images and logs. A monitor's store also grows for
  as long as placement groups are not clean.
remedy: >-
  See what fills the disk with `oc debug node/<node> -- chroot /host du -xsh /var/lib/rook /var/lib/containers
  /var/log`, and free or grow it; a monitor on a claim needs a larger claim. Delete nothing from the monitor's
  `store.db`.
risk: disruptive
references:
  - ceph/ceph src/mon/HealthMonitor.cc
  - ceph/ceph doc/rados/operations/health-checks.rst

select:
  - objects: CephCluster.ceph.rook.io
    each: "['MON_DISK_CRIT', 'MON_DISK_LOW', 'MON_DISK_BIG']"
    let:
      ceph: object
      said: object.status.ceph.details[item].message
    when: said != ''
    evidence:
      - {field: said, label: 'Ceph raises {{ item }}'}
  - messages:
      - '(?<said>mons? [\w,.-]+ (?:is|are) (?:very )?low on available space)'
      - '(?<said>mons? [\w,.-]+ (?:is|are) using a lot of disk space)'
      - (?<said>monitor data filesystem reached concerning levels of available storage space)
    keyed_by: []
    channels: [outputs, logs]
    containers: [ceph_health_detail, ceph_status, mon, rook-ceph-operator]
    unless: Health check cleared
    recovered_by: 'Cluster is now healthy|\bhealth: HEALTH_OK'
    let:
      ceph: objects('CephCluster.ceph.rook.io')[0]
    evidence:
      - label: the monitor's disk is filling

finding:
  subject: The disks of Ceph's monitors
  title: "A Ceph monitor is short of disk space: {{ said }}"
  concerns: 'CephCluster.ceph.rook.io {{ ceph.metadata.namespace }}/{{ ceph.metadata.name }}'
  variants:
    - when: said.matches('very low|concerning')
      severity: error
      breaks: ['CephCluster.ceph.rook.io {{ ceph.metadata.namespace }}/{{ ceph.metadata.name }}', Ceph.ceph.rook.io monitors]

tests:
  - name: under 30% is free
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {details: {MON_DISK_LOW: {message: mon a is low on available space}}}}}
    expect: warning
  - name: under 5% is free
    paste: '[ERR] MON_DISK_CRIT: mons a,c are very low on available space'
    expect: error
  - name: another check
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {details: {OSD_NEARFULL: {message: 1 nearfull osd(s)}}}}}
    expect: quiet
