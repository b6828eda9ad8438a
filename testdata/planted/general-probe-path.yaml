name: a readiness probe with a wrong path leaves a Service empty
objects:
  - kind: Deployment
    metadata: {namespace: shop, name: api}
    spec:
      template:
        metadata: {labels: &api-labels {app: api}}
        spec: &api {nodeName: worker-1, containers: [{name: api, ports: [{containerPort: 8080}], readinessProbe: {httpGet: {port: 8080, path: /ready}}}]}
    status: {replicas: 1, unavailableReplicas: 1}
  - kind: Pod
    metadata: {namespace: shop, name: api-7d9c5b6f4-x2x4z, labels: *api-labels, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-7d9c5b6f4}]}
    spec: *api
    status:
      phase: Running
      conditions: [{type: Ready, status: "False", lastTransitionTime: ago(30m)}]
      containerStatuses: [{name: api, ready: false, state: {running: {}}}]
  - {kind: Service, metadata: {namespace: shop, name: api}, spec: {selector: {app: api}, ports: [{port: 8080, targetPort: 8080}]}}
  - kind: Deployment
    metadata: {namespace: shop, name: web}
    spec:
      template:
        metadata: {labels: &web-labels {app: web}}
        spec: &web {nodeName: worker-1, containers: [{name: web}]}
    status: {replicas: 1, unavailableReplicas: 1}
  - kind: Pod
    metadata: {namespace: shop, name: web-7d9c5b6f4-x2x4z, labels: *web-labels, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9c5b6f4}]}
    spec: *web
    status:
      phase: Running
      conditions: [{type: Ready, status: "False", lastTransitionTime: ago(30m)}]
      containerStatuses: [{name: web, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m)}}}]
logs:
  - {container: shop/web-7d9c5b6f4-x2x4z/web, previous: true, from: 2m, until: 2m, lines: ['nginx: [emerg] upstream api:8080 failed: connection refused']}
events:
  - {about: Pod/shop/api-7d9c5b6f4-x2x4z, reason: Unhealthy, count: 90, message: "Readiness probe failed: HTTP probe failed with statuscode: 404"}
first: probe-mismatch
roots: 1
explains: [crash-loop, workload-stuck]
