tests:
  - name: killed at its limit
    objects:
      - kind: Pod
        metadata: {namespace: shop, name: web-0}
        spec: {containers: [{name: web, resources: {limits: {memory: 128Mi}}}]}
        status:
          phase: Running
          containerStatuses:
            - {name: web, ready: false, restartCount: 6, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 137, reason: OOMKilled, finishedAt: ago(1m)}}}
    expect: error
    cites: [OOMKilled, 128Mi]
  - name: once, long ago
    objects:
      - kind: Pod
        metadata: {namespace: shop, name: web-0}
        status:
          phase: Running
          containerStatuses:
            - {name: web, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 137, reason: OOMKilled, finishedAt: ago(30h)}}}
    expect: recovered
  - name: killed by a probe, with the same exit code
    objects:
      - kind: Pod
        metadata: {namespace: shop, name: web-0}
        status: {containerStatuses: [{name: web, ready: false, restartCount: 6, state: {terminated: {exitCode: 137, reason: Error, finishedAt: ago(1m)}}}]}
    expect: quiet
  - name: a row does not say whether there is a limit
    paste: |
      web-0   0/1   OOMKilled   7 (2m ago)   40m
    expect: error
    says: [A container of Pod web-0 is killed for running out of memory]
  - name: the limit is in the description of its Deployment
    paste: |
      web-7d9c5b6f4-x2x4z   0/1   OOMKilled   7 (2m ago)   40m

      Name:          web
      Namespace:     shop
      StrategyType:  Recreate
      Pod Template:
        Containers:
         server:
          Limits:
            memory:  32Mi
      Events:        <none>
    expect: error
    cites: [32Mi]
