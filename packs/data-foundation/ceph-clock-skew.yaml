format: 1
id: ceph-clock-skew
title: The clocks of Ceph's nodes disagree
severity: warning
explanation: >-
  Ceph's monitors tolerate a skew of 0.05 seconds. Beyond it they call elections and stall requests, and with a
  large one the daemons' keys count as expired. It is harmless for the minutes in which a rebooted node finds
  its time source.
remedy: >-
  Compare `oc debug node/<node> -- chroot /host chronyc tracking` on the monitors' nodes, and give chrony on
  each a time source that it can reach. The warning clears at Ceph's next check. Raising
  `mon_clock_drift_allowed` only hides it.
risk: disruptive
references:
  - ceph/ceph src/mon/HealthMonitor.cc
  - ceph/ceph doc/rados/operations/health-checks.rst

select:
  - objects: CephCluster.ceph.rook.io
    let:
      ceph: object
      said: object.status.ceph.details.MON_CLOCK_SKEW.message
    when: said != ''
    evidence:
      - {field: said, label: these monitors' clocks are off}
  - messages:
      - '(?<said>clock skew detected on mon\.[\w.-]+(?:, mon\.[\w.-]+)*)'
      - '(?<said>mon\.[\w.-]+ (?:addr \S+ |\S+:\d+/\d+ )?clock skew [\d.]+s > max [\d.]+s)'
    keyed_by: []
    channels: [outputs, logs]
    containers: [ceph_health_detail, ceph_status, mon, rook-ceph-operator]
    unless: Health check cleared
    recovered_by: 'Cluster is now healthy|\bhealth: HEALTH_OK'
    let:
      ceph: objects('CephCluster.ceph.rook.io')[0]
    evidence:
      - label: the clock is off
  - messages: (?<said>possible clock skew, rotating keys expired way too early)
    channels: [logs]
    containers: [osd, mds, mgr, rgw]
    let:
      ceph: objects('CephCluster.ceph.rook.io')[0]
    evidence:
      - label: this daemon's clock is far from the monitors'

finding:
  subject: Ceph's clocks
  title: "The clocks of Ceph's nodes disagree: {{ said }}"
  concerns: 'CephCluster.ceph.rook.io {{ ceph.metadata.namespace }}/{{ ceph.metadata.name }}'
  breaks: Ceph.ceph.rook.io clocks

tests:
  - name: the cluster's status says so
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {health: HEALTH_WARN, details: {MON_CLOCK_SKEW: {message: 'clock skew detected on mon.b, mon.c', severity: HEALTH_WARN}}}}}
    expect: warning
    cites: ['clock skew detected on mon.b, mon.c']
    says: [chronyc tracking]
  - name: the plug-in's command output says so
    files:
      ceph/must_gather_commands/ceph_health_detail: |
        HEALTH_WARN clock skew detected on mon.c
        [WRN] MON_CLOCK_SKEW: clock skew detected on mon.c
            mon.c clock skew 1.2s > max 0.05s (latency 0.01s)
    expect: warning
    findings: 1
  - name: a pasted detail
    paste: '    mon.b clock skew 0.412s > max 0.05s (latency 0.002s)'
    expect: warning
    says: [0.412s]
  - name: an OSD's keys expire as they are issued
    logs:
      - {container: openshift-storage/rook-ceph-osd-0-a/osd, lines: ['monclient: _check_auth_rotating possible clock skew, rotating keys expired way too early'], repeat: 9}
    expect: warning
  - name: the check has cleared
    logs:
      - {container: openshift-storage/rook-ceph-mon-a-1/mon, lines: ['Health check cleared: MON_CLOCK_SKEW (was: clock skew detected on mon.b)'], repeat: 5}
    expect: quiet
