name: a volume's file system shuts down on a node that stays ready
version: 4.18.1
objects:
  - {kind: Node, metadata: {name: worker-7}, status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}}
  - kind: Pod
    metadata: {name: db-0, namespace: shop}
    spec: {nodeName: worker-7}
    status:
      phase: Running
      conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
      containerStatuses:
        - {name: db, ready: false, restartCount: 11, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m)}}}
logs:
  - {container: shop/db-0/db, previous: true, from: 2m, lines: ['FATAL: could not open file "global/pg_control": Input/output error']}
files:
  nodes/worker-7/dmesg: |
    [87500.000000] XFS (sdc): Log I/O Error Detected. Shutting down filesystem
    [90000.000000] device 0734036ad592b8c entered promiscuous mode
first: kernel-disk-errors
culprit: db-0
proof: Input/output error
explains: [crash-loop]
