name: a route has no backend because its pod crashes
version: 4.18.1
objects:
  - kind: Route
    metadata: {name: web, namespace: shop, creationTimestamp: ago(9h)}
    spec: {to: {kind: Service, name: web}}
    status: {ingress: [{routerName: shop, conditions: [{type: Admitted, status: 'True'}]}]}
  - {kind: Service, metadata: {name: web, namespace: shop}, spec: {selector: {app: web}}}
  - kind: Pod
    metadata: {name: web-0, namespace: shop, labels: {app: web}}
    status:
      phase: Running
      conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
      containerStatuses:
        - {name: web, ready: false, restartCount: 11, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m)}}}
logs:
  - {container: shop/web-0/web, previous: true, from: 2m, lines: ['FATAL: the licence file is unreadable']}
first: crash-loop
culprit: web-0
proof: licence
explains: [route-without-backend]
