format: 1
id: ceph-blocks-drain
title: Rook holds a drain back to protect Ceph's data
severity: error
explanation: >-
  Rook lets one failure domain be drained at a time, and the next only when every OSD is back and all placement
  groups are clean. Its disruption budgets refuse the eviction until then. It is harmless while Ceph recovers
  from the previous node, which can take half an hour or more.
remedy: >-
  Read `ceph status` in the toolbox (`oc -n {{ home }} rsh deploy/rook-ceph-tools`), and bring back what is
  down, or wait while recovery advances. The drain then goes on by itself. Do not delete the pod or the budget,
  since a second domain going down stops all I/O.
risk: disruptive
references:
  - rook/rook pkg/operator/ceph/disruption/clusterdisruption/osd.go
  - https://github.com/rook/rook/issues/12375

select:
  - messages: 'error when evicting pods/"(?<pod>rook-ceph-(?:osd|mon)-[\w-]+)" -n "(?<home>[\w-]+)".*disruption budget'
    channels: [logs]
    when: "!isAbsent('Pod', home, pod)"
    evidence:
      - label: Rook's budget refuses

finding:
  subject: The drain of Ceph's nodes
  title: Rook does not let {{ pod }} be evicted, because Ceph cannot spare it
  component: The Data Foundation team, for Rook and Ceph
  layer: nodes
  severity: warning
  grace: 30m
  breaks: Pod {{ home }}/{{ pod }}
  suspects: [Ceph.ceph.rook.io replicas, Ceph.ceph.rook.io redundancy, Ceph.ceph.rook.io pools]

tests:
  - name: it has been refused for an hour
    logs:
      - container: &controller openshift-machine-config-operator/machine-config-controller-1/machine-config-controller
        lines: &refused ['error when evicting pods/"rook-ceph-osd-1-6d5f-x2x" -n "openshift-storage" (will retry after 5s): Cannot evict pod as it would violate the pod''s disruption budget.']
        from: 1h
        repeat: 60
    expect: warning
    says: [Do not delete the pod or the budget]
  - name: Ceph is still recovering from the previous node
    logs:
      - {container: *controller, lines: *refused, from: 8m, repeat: 20}
    expect: info
  - name: the drain went through
    logs:
      - {container: *controller, lines: *refused, from: 3h, until: 2h, repeat: 60}
    expect: recovered
