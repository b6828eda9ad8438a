name: a container says why, panics, and dumps more goroutines than the end of a log holds
objects:
  - kind: Pod
    metadata: {namespace: shop, name: ledger-0}
    status:
      phase: Running
      conditions: [{type: Ready, status: "False", lastTransitionTime: ago(40m)}]
      containerStatuses:
        - {name: ledger, ready: false, restartCount: 11, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 2, finishedAt: ago(3m)}}}
logs:
  - container: shop/ledger-0/ledger
    previous: true
    lines: ['level=error msg="reading the plan" err="unknown currency XTS"', "panic: no plan", "", "goroutine 1 [running]:"]
    from: 181s
    until: 181s
  - container: shop/ledger-0/ledger
    previous: true
    lines: ["main.(*Ledger).watch(0xc000123456)", "\t/src/ledger.go:10 +0x1", "", "goroutine 9 [select]:"]
    repeat: 600
    from: 3m
    until: 3m
first: crash-loop
