tests:
  - name: a file system has shut down
    files: &shut
      nodes/worker-1/dmesg: |
        [80000.000000] XFS (sdc): Filesystem has been shut down due to log error (0x2).
        [80100.000000] XFS (sdd): Unmounting Filesystem
        [90000.000000] device 0734036ad592b8c entered promiscuous mode
    expect: warning
    says: [The file system on sdc fails on worker-1]
  - name: a pod there fails with it
    objects:
      - kind: Pod
        metadata: {name: db-0, namespace: shop}
        spec: {nodeName: worker-1}
        status: &failing
          phase: Pending
          containerStatuses: [{name: db, ready: false, state: {waiting: {reason: CreateContainerError, message: 'stat /var/lib/kubelet/pods/1/volumes/data: input/output error'}}}]
    files: *shut
    expect: error
    cites: [input/output error]
  - name: the pod that fails is on another node
    objects:
      - {kind: Pod, metadata: {name: db-0, namespace: shop}, spec: {nodeName: worker-2}, status: *failing}
    files: *shut
    expect: warning
  - name: the runtime's own store fails
    logs:
      - {journal: kubelet, node: worker-1, repeat: 20, lines: ['mkdir /var/lib/containers/storage/overlay/1: input/output error']}
    files:
      nodes/worker-1/dmesg: |
        [90000.000000] I/O error, dev sda, sector 1052672 op 0x1:(WRITE) flags 0x0 phys_seg 1 prio class 2
        [90001.000000] blk_update_request: I/O error, dev sda, sector 1052680 op 0x1:(WRITE)
        [90002.000000] critical medium error, dev sda, sector 1052688 op 0x0:(READ)
    expect: error
    says: [I/O to sda fails]
  - name: a volume was torn off and unmounted
    files:
      nodes/worker-1/dmesg: |
        [90000.000000] I/O error, dev sdc, sector 8 op 0x1:(WRITE)
        [90000.100000] I/O error, dev sdc, sector 16 op 0x1:(WRITE)
        [90000.200000] I/O error, dev sdc, sector 24 op 0x1:(WRITE)
        [90001.000000] XFS (sdc): Log I/O Error Detected. Shutting down filesystem
        [90009.000000] XFS (sdc): Unmounting Filesystem
    expect: quiet
  - name: empty drives are probed
    files:
      nodes/worker-1/dmesg: |
        [90000.000000] I/O error, dev fd0, sector 0 op 0x0:(READ)
        [90001.000000] I/O error, dev fd0, sector 0 op 0x0:(READ)
        [90002.000000] I/O error, dev fd0, sector 0 op 0x0:(READ)
        [90003.000000] EXT4-fs (sda3): mounted filesystem with ordered data mode. Quota mode: none.
    expect: quiet
  - name: the node has rebooted since
    files:
      nodes/worker-1/journal: |
        ago(2h) worker-1 kernel: EXT4-fs (sdb): Remounting filesystem read-only
        ago(1h) localhost kernel: Linux version 5.14.0-427.el9.x86_64
    expect: quiet
  - name: a dead path had failed for a day before the node stopped reporting
    objects:
      - {kind: Node, metadata: {name: worker-1}, status: {conditions: [{type: Ready, status: Unknown, lastTransitionTime: ago(10m)}]}}
    logs:
      - {journal: kernel, node: worker-1, from: 24h, repeat: 100, lines: ['I/O error, dev sdf, sector 0 op 0x0:(READ)']}
    expect: warning
