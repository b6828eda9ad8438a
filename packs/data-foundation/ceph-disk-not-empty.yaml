format: 1
id: ceph-disk-not-empty
title: Rook skips a disk that holds an old OSD
severity: error
explanation: >-
  Rook takes only empty disks. It skips one that holds an OSD of an earlier Ceph cluster, as after a reinstall,
  and its prepare Job still succeeds. That is harmless on a node that has the OSDs it should.
remedy: >-
  Clean the disk only if its owner confirms that nothing on it is needed, and this cluster's monitors were never
  recreated. New monitors take the cluster's own OSDs for another's; in that case wipe nothing and call support.
  Adding an empty disk is the safe way. Otherwise identify the disk with `oc debug node/{{ node }} -- chroot
  /host lsblk -f`, zap that one device, and restart `rook-ceph-operator`. Skip the other steps of Rook's
  teardown guide, which also destroy the node's working OSDs and monitor.
risk: destructive
references:
  - rook/rook pkg/daemon/ceph/osd/volume.go
  - rook/rook pkg/daemon/ceph/osd/daemon.go
  - rook/rook Documentation/Troubleshooting/ceph-common-issues.md

select:
  - messages:
      - 'osd\.\d+: "[^"]*" belonging to a different ceph cluster(?: "[^"]*")?'
      - 'disk "[^"]+" is part of a different ceph cluster'
      - 'no instance of osd\.\d+ is running on ceph cluster .*'
    channels: [logs, statuses]
    count: 1
    let: &lookups
      ceph: objects('CephCluster.ceph.rook.io')[0]
      osds: objects('Pod', namespace).filter(it, it.metadata.name.matches(r'^rook-ceph-osd-\d+-'))
      tooFew: has(ceph.status.ceph.details.TOO_FEW_OSDS) || (size(osds) == 0 && ceph.status.ceph.health != 'HEALTH_OK')
    when: tooFew || object.status.phase != 'Succeeded' || !osds.exists(it, it.spec.nodeName == node)
    evidence:
      - label: the disk still holds an old OSD
    finding:
      subject: Disks with old OSDs
      title: Disks on {{ node ?? 'a node' }} still hold OSDs of an earlier Ceph cluster, so Rook skips them
  - messages:
      - 'skipping device "[^"]+" because it contains a filesystem "ceph_bluestore"'
      - 'skipping device "[^"]+": \[.*Has BlueStore device label.*'
      - 'skipping device "[^"]+", detected an existing OSD.*'
    channels: [logs]
    count: 1
    let: *lookups
    # These also describe this cluster's own OSDs.
    when: tooFew && channel != 'paste' && !osds.exists(it, it.spec.nodeName == node)
    evidence:
      - label: the disk holds an OSD
    finding:
      subject: Disks with old OSDs
      title: Disks on {{ node ?? 'a node' }} already hold OSDs that this Ceph cluster does not know, so Rook skips them
      remedy: >-
        Do not wipe the disk, which may hold one of this cluster's own OSDs. Show support the output of
        `oc -n {{ namespace }} logs {{ name }} -c provision` before anything is changed.
      risk: read-only

finding:
  # The Job has ended, but its verdict on the disk stands.
  state: active
  severity: warning
  concerns: 'CephCluster.ceph.rook.io {{ ceph.metadata.namespace }}/{{ ceph.metadata.name }}'
  variants:
    - when: tooFew
      severity: error
      breaks: ['CephCluster.ceph.rook.io {{ ceph.metadata.namespace }}/{{ ceph.metadata.name }}', Ceph.ceph.rook.io disks]

tests:
  - name: a reinstall finds the old OSDs
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {health: HEALTH_WARN, details: {TOO_FEW_OSDS: {message: OSD count 0 < osd_pool_default_size 3}}}}}
      - &prepare {kind: Pod, metadata: {name: rook-ceph-osd-prepare-worker-1-a, namespace: openshift-storage}, spec: {nodeName: worker-1}, status: {phase: Succeeded}}
    logs: &skipped
      - container: openshift-storage/rook-ceph-osd-prepare-worker-1-a/provision
        until: 3h
        lines:
          - 'I | cephosd: skipping device "sdc" because it contains a filesystem "LVM2_member"'
          - 'I | cephosd: skipping osd.0: "5c1f" belonging to a different ceph cluster "9e2a"'
    expect: error
    findings: 1
    says: [earlier Ceph cluster, only if its owner confirms]
  - name: Rook finds an OSD on the disk, and the cluster has none there
    objects:
      - &short {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {details: {TOO_FEW_OSDS: {message: OSD count 2 < osd_pool_default_size 3}}}}}
      - *prepare
    logs: &existing
      - {container: openshift-storage/rook-ceph-osd-prepare-worker-1-a/provision, until: 3h, lines: ['I | cephosd: skipping device "sdb", detected an existing OSD. UUID=5c1f']}
    expect: error
    says: [does not know, Do not wipe]
    never_says: [zap]
  - name: that OSD is this cluster's own, and another node lacks one
    objects:
      - *short
      - *prepare
      - &osd {kind: Pod, metadata: {name: rook-ceph-osd-1-a, namespace: openshift-storage}, spec: {nodeName: worker-1}, status: {phase: Running}}
    logs: *existing
    expect: quiet
  - name: only the system disk is skipped
    objects: [*short, *prepare]
    logs:
      - {container: openshift-storage/rook-ceph-osd-prepare-worker-1-a/provision, lines: ['I | cephosd: skipping device "sda4" because it contains a filesystem "crypto_LUKS"']}
    expect: quiet
  - name: the node has its OSD on another disk
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {health: HEALTH_OK}}}
      - *prepare
      - *osd
    logs: *skipped
    expect: quiet
