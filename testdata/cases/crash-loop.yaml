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
  - name: a banner is no reason, and the exit code is explained
    objects:
      - &killed
        kind: Pod
        metadata: {namespace: shop, name: web-0}
        status:
          containerStatuses:
            - {name: web, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 137, finishedAt: ago(2m)}}}
    logs:
      - {container: shop/web-0/web, previous: true, lines: ["Ready to accept connections"], from: 3m, until: 3m}
    expect: error
    says: ["code 137 (SIGKILL)", liveness, nothing that reads as an error]
  - name: one that is killed does not die of what it logs
    objects: [*killed]
    logs:
      - {container: shop/web-0/web, previous: true, lines: ["dial tcp 10.9.0.5:5432: connection refused"], repeat: 6, from: 3m, until: 2m}
    expect: error
    says: ["(SIGKILL) after it logs: dial tcp 10.9.0.5:5432"]
  - name: the kubelet has lost the previous log
    objects: [*crashing]
    logs:
      - {container: shop/web-0/web, previous: true, lines: ["unable to retrieve container logs for cri-o://f1b3"], from: 2m, until: 2m}
    expect: error
    says: [code 255, Collect its log]
  - name: the current log is of the run that died too
    objects: [*crashing]
    logs:
      - {container: shop/web-0/web, previous: true, lines: ["unable to retrieve container logs for cri-o://f1b3"], from: 2m, until: 2m}
      - container: shop/web-0/web
        lines: ['Exception in thread "main" java.lang.IllegalStateException: no store', "\tat a.B.c(B.java:1)", "Caused by: java.io.IOException: the disk is gone", "\tat a.B.d(B.java:2)"]
        from: 2m
        until: 2m
    expect: error
    cites: [the disk is gone, no store, "B.java:2"]
    says: ["keeps crashing: java.io.IOException: the disk is gone"]
  - name: a long error keeps what failed and why
    objects: [*crashing]
    logs:
      - container: shop/web-0/web
        lines: ['error: reading the price list: Get "https://prices.shop.svc.cluster.local:8443/api/v2/lists/current?currency=EUR&region=north&format=compact&include=discounts": context deadline exceeded']
        from: 2m
        until: 2m
    expect: error
    says: ["reading the price list … context deadline exceeded"]
  - name: a message that the program wrote on purpose
    objects:
      - kind: Pod
        metadata: {namespace: shop, name: web-0}
        spec: {containers: [{name: web, terminationMessagePolicy: File}]}
        status:
          containerStatuses:
            - {name: web, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, reason: Error, finishedAt: ago(2m), message: another host holds the spool}}}
    expect: error
    says: ["keeps crashing: another host holds the spool"]
  - name: kubectl could not fetch the log
    objects:
      - kind: Pod
        metadata: {namespace: shop, name: web}
        status:
          phase: Running
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(1h)}]
          containerStatuses:
            - {name: web, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m)}}}
    files:
      shop/web/logs.txt: |
        ==== START logs for container web of pod shop/web ====
        Request log error: the server rejected our request for an unknown reason (get pods web)
        ==== END logs for container web of pod shop/web ====
    expect: error
    says: [no line from the run that died]
