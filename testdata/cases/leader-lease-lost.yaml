tests:
  - name: the container is still down
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, status: {phase: Running, conditions: [{type: Ready, status: "False", lastTransitionTime: ago(40m)}], containerStatuses: [{name: web, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(1m)}}}]}}
    logs:
      - container: shop/web-0/web
        lines:
          - 'E0615 00:00:00.000000 1 leaderelection.go:330] error retrieving resource lock shop/web-lock: context deadline exceeded'
          - 'I0615 00:00:00.000000 1 leaderelection.go:283] failed to renew lease shop/web-lock: timed out waiting for the condition'
          - 'W0615 00:00:00.000000 1 leaderelection.go:85] leader election lost'
        previous: true
        from: 2m
        until: 2m
    expect: error
    findings: 1
    cites: ['context deadline exceeded']
    says: ['shop/web-lock']
  - name: it keeps happening
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, status: {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: ago(1m)}], containerStatuses: [{name: web, ready: true, restartCount: 12, lastState: {terminated: {exitCode: 1, startedAt: ago(8m), finishedAt: ago(2m)}}}]}}
    logs:
      - container: shop/web-0/web
        lines:
          - 'E0615 00:00:00.000000 1 leaderelection.go:330] error retrieving resource lock shop/web-lock: context deadline exceeded'
          - 'I0615 00:00:00.000000 1 leaderelection.go:283] failed to renew lease shop/web-lock: timed out waiting for the condition'
        previous: true
        from: 2m
        until: 2m
    expect: warning
    says: ['keeps losing']
  - name: one restart in a roll-out
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, status: {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: ago(1m)}], containerStatuses: [{name: web, ready: true, restartCount: 1, lastState: {terminated: {exitCode: 1, startedAt: ago(8m), finishedAt: ago(2m)}}}]}}
    logs:
      - container: shop/web-0/web
        lines:
          - 'E0615 00:00:00.000000 1 leaderelection.go:330] error retrieving resource lock shop/web-lock: context deadline exceeded'
          - 'I0615 00:00:00.000000 1 leaderelection.go:283] failed to renew lease shop/web-lock: timed out waiting for the condition'
        previous: true
        from: 2m
        until: 2m
    expect: recovered
  - name: the structured wording
    paste: |
      "Failed to renew lease" lock="shop/web-lock" err="context deadline exceeded"
    expect: error
    says: ['shop/web-lock']
  - name: only the exit was pasted
    paste: |
      F0615 10:00:00.000000 1 server.go:319] "Leaderelection lost"
    expect: error
  - name: a container that was told to stop
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, status: {phase: Running, conditions: [{type: Ready, status: "False", lastTransitionTime: ago(40m)}], containerStatuses: [{name: web, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(1m)}}}]}}
    logs:
      - container: shop/web-0/web
        lines:
          - 'W0615 00:00:00.000000 1 leaderelection.go:85] leader election lost'
        previous: true
        from: 2m
        until: 2m
    expect: quiet
  - name: the structured wording of the failed renewal
    paste: |
      E0615 09:59:58.000000 1 leaderelection.go:429] "Failed to update lease" err="etcdserver: request timed out" lock="shop/web-lock"
      I0615 10:00:00.000000 1 leaderelection.go:297] "Failed to renew lease" lock="shop/web-lock" err="context deadline exceeded"
    expect: error
    cites: [request timed out]
  - name: from Kubernetes 1.35 the program's own logger writes it
    paste: |
      {"level":"info","ts":"2026-03-01T10:00:00Z","logger":"leaderelection","msg":"Failed to renew lease","lock":"shop/widget-leader","err":"context deadline exceeded"}
    expect: error
    says: ['shop/widget-leader']
