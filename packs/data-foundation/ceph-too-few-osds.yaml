format: 1
id: ceph-too-few-osds
title: Ceph has fewer OSDs than its pools keep copies
severity: error
explanation: >-
  Without enough OSDs no placement group becomes active, so claims stay Pending and NooBaa never starts. Either
  the OSDs' claims found no volume, or the prepare Jobs found no empty disk. It is harmless in the first minutes
  of an install.
remedy: >-
  Read why each disk was passed over with `oc -n {{ ceph.metadata.namespace }} logs -l app=rook-ceph-osd-prepare
  -c provision --tail=50`, and look for Pending claims with `oc -n {{ ceph.metadata.namespace }} get pvc`.
risk: read-only
references:
  - rook/rook Documentation/Troubleshooting/ceph-common-issues.md

select:
  - objects: CephCluster.ceph.rook.io
    let:
      ceph: object
      said: object.status.ceph.details.TOO_FEW_OSDS.message
      claim: objects('PersistentVolumeClaim', namespace).filter(it, it.status.phase == 'Pending' && it.spec.volumeMode == 'Block')[0]
      prepare: objects('Pod', namespace).filter(it, it.metadata.name.startsWith('rook-ceph-osd-prepare-') && it.status.phase != 'Succeeded')[0]
    when: said != ''
    evidence:
      - {field: said, label: Ceph raises TOO_FEW_OSDS}
      - {field: claim.status.phase, label: this OSD's claim has no volume}
  - messages: '(?<said>OSD count \d+ < osd_pool_default_size \d+)'
    keyed_by: []
    channels: [outputs, logs]
    containers: [ceph_health_detail, ceph_status, mon, rook-ceph-operator]
    unless: Health check cleared
    recovered_by: 'Cluster is now healthy|\bhealth: HEALTH_OK'
    let:
      ceph: objects('CephCluster.ceph.rook.io')[0]
    evidence:
      - label: too few disks have become OSDs
  - messages:
      - skipping OSD configuration as no devices matched the storage settings for this node.*
      - 'skipping device "[^"]+"(?::| because| that does not match| until the admin).*'
    channels: [logs]
    containers: [provision]
    count: 1
    let:
      ceph: objects('CephCluster.ceph.rook.io')[0]
      said: ceph.status.ceph.details.TOO_FEW_OSDS.message
    when: said != ''
    evidence:
      - label: why Rook passed a disk over
    finding:
      # The Job has ended, but its verdict on the disk stands.
      state: active
      severity: error

finding:
  subject: The number of Ceph's OSDs
  title: "Ceph has too few OSDs: {{ said }}"
  breaks: ['CephCluster.ceph.rook.io {{ ceph.metadata.namespace }}/{{ ceph.metadata.name }}', Ceph.ceph.rook.io replicas, Ceph.ceph.rook.io pools]
  suspects:
    - Ceph.ceph.rook.io disks
    - PersistentVolumeClaim {{ namespace }}/{{ claim.metadata.name }}
    - Pod {{ namespace }}/{{ prepare.metadata.name }}
    - Job {{ namespace }}/{{ prepare.metadata.name.extract('^(.*)-[a-z0-9]+$') }}
  variants:
    - when: age(ceph.metadata.creationTimestamp) < duration('15m')
      since: ceph.metadata.creationTimestamp
      grace: 15m

tests:
  - name: an OSD's claim has no volume
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: &none {ceph: {details: {TOO_FEW_OSDS: {message: OSD count 0 < osd_pool_default_size 3}}}}}
      - {kind: PersistentVolumeClaim, metadata: {name: ocs-deviceset-0-data-0, namespace: openshift-storage}, spec: {volumeMode: Block}, status: {phase: Pending}}
    expect: error
    cites: [Pending]
  - name: the disks are too small
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: *none}
      - {kind: Pod, metadata: {name: rook-ceph-osd-prepare-worker-1-a, namespace: openshift-storage}, status: {phase: Succeeded}}
    logs:
      - {container: openshift-storage/rook-ceph-osd-prepare-worker-1-a/provision, until: 3h, lines: ['I | cephosd: skipping device "sdb": ["Insufficient space (<5GB)"].']}
    expect: error
    findings: 1
    cites: [Insufficient space]
  - name: the install has just begun
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage, creationTimestamp: ago(4m)}, status: *none}
    expect: info
  - name: it has three
    files:
      ceph/must_gather_commands/ceph_status: 'osd: 3 osds: 3 up (since 2d), 3 in (since 9d)'
    expect: quiet
