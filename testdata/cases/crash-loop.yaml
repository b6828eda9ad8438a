tests:
  - name: the fatal line is cited from above its stack trace
    objects:
      - &crashing
        kind: Pod
        metadata: {namespace: shop, name: web-0}
        status:
          phase: Running
          containerStatuses:
            - {name: web, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 255, finishedAt: ago(2m)}}}
    logs:
      - {container: shop/web-0/web, previous: true, lines: ["F0101 00:00:00.000000 1 main.go:9] the licence file is unreadable"], from: 2m, until: 2m}
      - {container: shop/web-0/web, previous: true, lines: ["goroutine 1 [running]:", "\t/src/main.go:9 +0x1"], repeat: 40, from: 119s, until: 119s}
    expect: error
    cites: [the licence file is unreadable, CrashLoopBackOff]
    says: [the licence file is unreadable]
  - name: the termination message serves when there is no log
    objects:
      - kind: Pod
        metadata: {namespace: shop, name: web-0}
        status:
          phase: Pending
          initContainerStatuses:
            - {name: migrate, ready: false, restartCount: 5, state: {terminated: {exitCode: 1, finishedAt: ago(1m), message: "starting\nerror: schema is too new\nbye\n"}}}
    expect: error
    cites: [schema is too new]
  - name: no last words
    objects: [*crashing]
    expect: error
    says: [code 255]
  - name: old restarts of a ready pod
    objects:
      - kind: Pod
        metadata: {namespace: shop, name: web-0}
        status:
          phase: Running
          containerStatuses:
            - {name: web, ready: true, restartCount: 40, state: {running: {}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(3h)}}}
    expect: quiet
  - name: rows of oc get pods
    paste: |
      $ oc get pods
      web-7d9c5b6f4-x2x4z   0/1   CrashLoopBackOff   12 (2m ago)   40m
      web-7d9c5b6f4-b7b8c   0/1   CrashLoopBackOff   12 (1m ago)   40m
    expect: error
    findings: 1
  - name: many workloads die of one error, and one of another
    objects:
      - kind: Pod
        metadata: {namespace: shop, name: cart}
        status: &refused
          containerStatuses:
            - {name: app, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m), message: "error: dial tcp 10.9.0.5:5432: connection refused"}}}
      - {kind: Pod, metadata: {namespace: shop, name: till}, status: *refused}
      - {kind: Pod, metadata: {namespace: bank, name: loans}, status: *refused}
      - {kind: Pod, metadata: {namespace: bank, name: cards}, status: *refused}
      - *crashing
    expect: error
    findings: 2
    says: ["4 workloads keep crashing: dial tcp 10.9.0.5:5432", something that they share]
  - name: an error that says nothing joins no workloads
    objects:
      - kind: Pod
        metadata: {namespace: shop, name: cart}
        status: &vague
          containerStatuses:
            - {name: app, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m), message: "F0101 00:00:00.000000 1 main.go:9] giving up"}}}
      - {kind: Pod, metadata: {namespace: shop, name: till}, status: *vague}
      - {kind: Pod, metadata: {namespace: bank, name: loans}, status: *vague}
      - {kind: Pod, metadata: {namespace: bank, name: cards}, status: *vague}
    expect: error
    findings: 4
  - name: the kubelet's event
    paste: |
      Warning  BackOff  2m (x90 over 20m)  kubelet  Back-off restarting failed container web in pod web-0_shop(0b1c)
    expect: error
    subject: Pod web-0
  - name: a row between two runs
    paste: |
      web-7d9c5b6f4-x2x4z   0/1   Error   7 (11m ago)   40m
    expect: error
