format: 1
id: ceph-update-held
title: Rook does not update Ceph's daemons
severity: warning
explanation: >-
  Rook restarts a daemon for an update only when Ceph can spare it, and begins no update while Ceph is in error.
  Until then the daemons run mixed versions. With a pool that keeps a single copy, no OSD can ever be spared. It
  is harmless for the minutes after each restart.
remedy: >-
  Read `ceph status` and `ceph versions` in the toolbox, and restore Ceph's health; the update then goes on. Do
  not set `skipUpgradeChecks`, which stops daemons that hold the last copy of some data.
risk: disruptive
references:
  - rook/rook pkg/operator/ceph/cluster/version.go
  - rook/rook pkg/operator/ceph/cluster/osd/update.go
  - https://github.com/rook/rook/issues/3872

select:
  - messages:
      - ceph status in namespace \S+ is not healthy, refusing to upgrade
      - OSD \d+ is not ok-to-stop\. will try updating it again later
      - 'deployment rook-ceph-\S+ cannot be stopped.*'
    channels: [logs, statuses]
    evidence:
      - label: the update waits

finding:
  subject: Ceph's update
  title: "Rook holds Ceph's update back: {{ gist(match) }}"
  grace: 15m
  suspects: [Ceph.ceph.rook.io replicas, Ceph.ceph.rook.io redundancy, Ceph.ceph.rook.io pools]

tests:
  - name: an OSD can never be spared
    logs:
      - {container: &operator openshift-storage/rook-ceph-operator-1/rook-ceph-operator, lines: &held ['I | op-osd: OSD 2 is not ok-to-stop. will try updating it again later'], from: 2h, repeat: 100}
    expect: warning
    says: [skipUpgradeChecks]
  - name: the previous OSD has just restarted
    logs:
      - {container: *operator, lines: *held, from: 3m, repeat: 9}
    expect: info
  - name: the update went on
    logs:
      - {container: *operator, lines: *held, from: 3h, until: 2h, repeat: 9}
    expect: recovered
