tests:
  - name: a nil pointer ends each run
    objects:
      - &crashing
        kind: Pod
        metadata: {namespace: openshift-dns-operator, name: dns-operator-0}
        status:
          phase: Running
          containerStatuses:
            - {name: operator, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 2, finishedAt: ago(2m)}}}
    logs:
      - {container: openshift-dns-operator/dns-operator-0/operator, previous: true, lines: ["panic: runtime error: invalid memory address or nil pointer dereference"], from: 2m, until: 2m}
      - {container: openshift-dns-operator/dns-operator-0/operator, previous: true, lines: ["main.sync(0xc000123456)", "\t/src/main.go:10 +0x1"], repeat: 40, from: 119s, until: 119s}
    expect: error
    findings: 1
    cites: [nil pointer dereference]
  - name: a panic that only reports another error
    objects: [*crashing]
    logs:
      - {container: openshift-dns-operator/dns-operator-0/operator, previous: true, lines: ["panic: open /etc/config.yaml: no such file or directory"], from: 2m, until: 2m}
    expect: quiet
  - name: one recovered panic
    logs:
      - {container: openshift-dns-operator/dns-operator-0/operator, lines: ['E0101 00:00:00.000000 1 runtime.go:79] Observed a panic: "index out of range"'], from: 2m, until: 2m}
    expect: quiet
  - name: an aborted request
    logs:
      - {container: openshift-apiserver/apiserver-0/apiserver, lines: ["E0101 00:00:00.000000 1 runtime.go:79] Observed a panic: net/http: abort Handler"], repeat: 50, from: 30m, until: 1m}
    expect: quiet
  - name: pasted
    paste: "panic: runtime error: index out of range [3] with length 3\n"
    expect: error
  - name: status changes only quote it
    logs:
      - container: openshift-etcd-operator/etcd-operator-0/etcd-operator
        lines: ["I0101 00:00:00.000000 1 event.go:1] reason: 'OperatorStatusChanged' Degraded message changed from \"Observed a panic: oops\" to \"\""]
        repeat: 50
        from: 30m
        until: 1m
    expect: quiet
  - name: a write to a nil map, in a journal
    paste: |
      Mar 12 09:14:07 master-0 etcd[19]: panic: assignment to entry in nil map
    expect: error
    says: [nil map]
  - name: a bug among aborted requests, as worded from Kubernetes 1.31
    logs:
      - container: openshift-apiserver/apiserver-0/apiserver
        repeat: 20
        lines:
          - 'E0101 00:00:00.000000 1 runtime.go:142] "Observed a panic" panic="assignment to entry in nil map"'
          - 'E0101 00:00:00.000000 1 runtime.go:142] "Observed a panic" panic="net/http: abort Handler"'
    expect: warning
    says: [': assignment to entry in nil map']
