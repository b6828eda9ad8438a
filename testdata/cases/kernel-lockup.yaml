tests:
  - name: processors keep locking up
    files:
      nodes/worker-1/dmesg: |
        [90000.000000] watchdog: BUG: soft lockup - CPU#3 stuck for 22s! [migration/3:104]
        [90028.000000] watchdog: BUG: soft lockup - CPU#3 stuck for 48s! [migration/3:104]
        [90300.000000] device 0734036ad592b8c entered promiscuous mode
    expect: warning
    says: [Processors lock up on worker-1]
  - name: several tasks hang at once
    files:
      nodes/worker-1/dmesg: |
        [90000.000000] INFO: task kworker/u8:2:311 blocked for more than 122 seconds.
        [90000.100000] INFO: task etcd:2048 blocked for more than 122 seconds.
    expect: warning
    says: ['etcd and kworker/u8:2']
  - name: one stall, and the node stopped reporting
    objects:
      - {kind: Node, metadata: {name: worker-1}, status: {conditions: [{type: Ready, status: Unknown, lastTransitionTime: ago(3h)}]}}
    files:
      nodes/worker-1/journal: |
        ago(181m) worker-1 kernel: rcu: INFO: rcu_preempt detected stalls on CPUs/tasks:
    expect: error
  - name: one stall in a live migration
    files:
      nodes/worker-1/dmesg: |
        [90000.000000] watchdog: BUG: soft lockup - CPU#3 stuck for 22s! [swapper/3:0]
    expect: quiet
