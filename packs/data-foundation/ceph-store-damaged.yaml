format: 1
id: ceph-store-damaged
title: A Ceph daemon cannot read its own store
severity: error
explanation: >-
  An OSD or a monitor stops because its BlueStore or RocksDB data is corrupt, or because its disk returns
  errors. This follows a failing disk, a power cut with a volatile write cache, or another program writing to
  the device.
remedy: >-
  Replace this one daemon, by the documented procedure, only if `ceph status` in the toolbox shows every
  placement group active, no unfound objects, and the other monitors in quorum. Otherwise its disk may hold the
  last copy, so do not wipe or repair it, and call support. Look for disk errors with `oc adm node-logs
  {{ node }} --grep='I/O error'`, keep the old disk as it is until recovery ends, and touch no other daemon
  before then.
risk: destructive
references:
  - https://github.com/rook/rook/issues/5109
  - ceph/ceph doc/rados/operations/health-checks.rst

select:
  - messages:
      - '-1 rocksdb: .*Corruption: .*'
      - '(?:bluestore|bluefs)\b.*(?:_verify_csum bad|failed to (?:mount|replay)|_open_db erroring|fsck (?:found|error)).*'
      - 'rocksdb: .*Compaction error: Corruption: .*'
      - 'bdev\(.*\(5\) Input/output error'
      - 'Unexpected IO error\. This may suggest a hardware issue'
      - 'ERROR: osd init failed: \(5\) Input/output error'
      - error opening mon data directory at .*
    channels: [logs]
    containers: [osd, mon, activate, expand-bluefs]
    keyed_by: []
    unless: ['Permission denied|No space left|Resource temporarily unavailable|No such file']
    evidence:
      - label: the store cannot be read

finding:
  title: "{{ workload ?? 'A Ceph daemon' }} cannot read its store, which is damaged or on a failing disk"
  breaks: [workload, Ceph.ceph.rook.io OSDs]
  variants:
    - when: container == 'mon' || message.contains('mon data')
      breaks: [workload, Ceph.ceph.rook.io monitors]

tests:
  - name: an OSD's database is corrupt
    objects:
      - {kind: Pod, metadata: {name: rook-ceph-osd-1-a, namespace: openshift-storage}, spec: {nodeName: worker-1}, status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]}}
    logs:
      - {container: &osd openshift-storage/rook-ceph-osd-1-a/osd, lines: ['-1 rocksdb: Corruption: Bad table magic number in db/000412.sst'], repeat: 9}
    expect: error
    says: [do not wipe]
  - name: the disk fails
    paste: '-1 bdev(0x55d0 /var/lib/ceph/osd/ceph-1/block) _aio_thread got r=-5 ((5) Input/output error)'
    expect: error
  - name: the OSD aborts on the disk's error
    paste: 'KernelDevice.cc: 575: ceph_abort_msg("Unexpected IO error. This may suggest a hardware issue. Please check your kernel log!")'
    expect: error
  - name: a compaction meets a bad block
    paste: '3 rocksdb: [db/db_impl_compaction_flush.cc:2660] Compaction error: Corruption: block checksum mismatch'
    expect: error
  - name: RocksDB reports its options
    logs:
      - {container: *osd, lines: ['4 rocksdb: Options.paranoid_checks: 1', '1 bluefs mount'], repeat: 9}
    expect: quiet
