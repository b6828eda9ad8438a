tests:
  - name: the liveness probe tries another port
    objects:
      - kind: Pod
        metadata: &web {namespace: shop, name: web-0}
        spec: &typo {containers: [{name: web, ports: &ports [{containerPort: 8080}], livenessProbe: {tcpSocket: {port: 8081}}}]}
        status: &killed
          phase: Running
          conditions: &unready [{type: Ready, status: "False", lastTransitionTime: ago(20m)}]
          containerStatuses: [{name: web, ready: false, restartCount: 7, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 143, finishedAt: ago(2m)}}}]
    events:
      - &refused {about: Pod/shop/web-0, reason: Unhealthy, count: 20, message: "Liveness probe failed: dial tcp 10.128.2.7:8081: connect: connection refused"}
    expect: error
    says: ["tries port 8081, but it listens on 8080"]
    cites: ["port: 8081", "containerPort: 8080"]
  - name: the program dies by itself
    objects:
      - kind: Pod
        metadata: *web
        spec: *typo
        status:
          phase: Running
          conditions: *unready
          containerStatuses: [{name: web, ready: false, restartCount: 7, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m), message: "error: invalid licence"}}}]
    events: [*refused]
    expect: quiet
  - name: the path is not served
    objects:
      - &running
        kind: Pod
        metadata: *web
        spec: {containers: [{name: web, ports: *ports, readinessProbe: {httpGet: {port: 8080, path: /helth, scheme: HTTPS}}}]}
        status: {phase: Running, conditions: *unready, containerStatuses: [{name: web, ready: false, restartCount: 0, state: {running: {}}}]}
    events: [{about: Pod/shop/web-0, reason: Unhealthy, count: 20, message: "Readiness probe failed: HTTP probe failed with statuscode: 404"}]
    expect: error
    says: [asks for /helth]
  - name: the program says that it is unwell
    objects: [*running]
    events: [{about: Pod/shop/web-0, reason: Unhealthy, count: 20, message: "Readiness probe failed: HTTP probe failed with statuscode: 503"}]
    expect: quiet
  - name: the probe speaks TLS to a plain port
    objects: [*running]
    events: [{about: Pod/shop/web-0, reason: Unhealthy, count: 20, message: 'Readiness probe failed: Get "https://10.128.2.7:8080/helth": http: server gave HTTP response to HTTPS client'}]
    expect: error
    says: [wrong protocol]
  - name: it has two seconds to start
    objects:
      - kind: Pod
        metadata: *web
        spec: {containers: [{name: web, ports: [{containerPort: 8081}], livenessProbe: {tcpSocket: {port: 8081}, periodSeconds: 1}}]}
        status: *killed
    events: [*refused]
    expect: error
    says: [kills it after 2s]
