tests:
  - name: the node ran out of memory a few minutes ago
    files:
      nodes/worker-1/dmesg: |
        [ 1000.000000] Out of memory: Killed process 77 (ancient) total-vm:100kB, anon-rss:90kB, file-rss:0kB, shmem-rss:0kB
        [90000.000000] Out of memory: Killed process 4242 (java) total-vm:9000000kB, anon-rss:8000000kB, file-rss:0kB, shmem-rss:0kB
        [90300.000000] device 0734036ad592b8c entered promiscuous mode
    expect: warning
    says: [killed java on worker-1]
    never_says: [ancient]
  - name: the node went down with it, hours ago
    objects:
      - {kind: Node, metadata: {name: worker-1}, status: {conditions: [{type: Ready, status: Unknown, lastTransitionTime: ago(5h)}]}}
    files:
      nodes/worker-1/journal: |
        ago(305m) worker-1 kernel: Out of memory: Killed process 4242 (kubelet) total-vm:900kB, anon-rss:800kB, file-rss:0kB
    expect: error
  - name: the node went down a day after it
    objects:
      - {kind: Node, metadata: {name: worker-1}, status: {conditions: [{type: Ready, status: Unknown, lastTransitionTime: ago(5h)}]}}
    files:
      nodes/worker-1/journal: |
        ago(29h) worker-1 kernel: Out of memory: Killed process 4242 (java) total-vm:900kB, anon-rss:800kB, file-rss:0kB
    expect: recovered
  - name: a container was killed at its own limit
    files:
      nodes/worker-1/dmesg: |
        [90000.000000] Memory cgroup out of memory: Killed process 4242 (java) total-vm:9000kB, anon-rss:8000kB, file-rss:0kB
    expect: quiet
  - name: the log ends on it, but the kernel says when it booted
    files:
      nodes/worker-1/dmesg: |
        [    1.000000] rtc_cmos 00:00: setting system clock to 2025-06-01T00:00:00 UTC (1748736000)
        [90000.000000] Out of memory: Killed process 4242 (java) total-vm:9000kB, anon-rss:8000kB, file-rss:0kB
    expect: recovered
  - name: no kernel's log was collected
    logs:
      - {journal: kubelet, node: worker-1, lines: [Started kubelet]}
    expect: not-collected
