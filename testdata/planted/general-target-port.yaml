name: a Service sends traffic past its pod, which takes down two tiers of callers
objects:
  - kind: Deployment
    metadata: {namespace: shop, name: rates}
    spec:
      template:
        metadata: {labels: &rates-labels {app: rates}}
        spec: &rates {nodeName: worker-1, containers: [{name: rates, ports: [{containerPort: 7000}]}]}
    status: {replicas: 1, readyReplicas: 1}
  - kind: Pod
    metadata: {namespace: shop, name: rates-7d9c5b6f4-x2x4z, labels: *rates-labels, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: rates-7d9c5b6f4}]}
    spec: *rates
    status:
      phase: Running
      conditions: [{type: Ready, status: "True", lastTransitionTime: ago(9h)}]
      containerStatuses: [{name: rates, ready: true, state: {running: {}}}]
  - {kind: Service, metadata: {namespace: shop, name: rates}, spec: {selector: {app: rates}, ports: [{port: 7000, targetPort: 7001}]}}
  - kind: Deployment
    metadata: {namespace: shop, name: quotes}
    spec:
      template:
        metadata: {labels: &quotes-labels {app: quotes}}
        spec: &quotes {nodeName: worker-1, containers: [{name: quotes, env: [{name: RATES, value: "rates:7000"}]}]}
    status: {replicas: 1, unavailableReplicas: 1}
  - kind: Pod
    metadata: {namespace: shop, name: quotes-7d9c5b6f4-x2x4z, labels: *quotes-labels, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: quotes-7d9c5b6f4}]}
    spec: *quotes
    status:
      phase: Running
      conditions: [{type: Ready, status: "False", lastTransitionTime: ago(30m)}]
      containerStatuses: [{name: quotes, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m)}}}]
  - {kind: Service, metadata: {namespace: shop, name: quotes}, spec: {selector: {app: quotes}, ports: [{port: 80, targetPort: 80}]}}
  - kind: Deployment
    metadata: {namespace: shop, name: web}
    spec:
      template:
        metadata: {labels: &web-labels {app: web}}
        spec: &web {nodeName: worker-1, containers: [{name: web, env: [{name: QUOTES_URL, value: "http://quotes"}]}]}
    status: {replicas: 1, unavailableReplicas: 1}
  - kind: Pod
    metadata: {namespace: shop, name: web-7d9c5b6f4-x2x4z, labels: *web-labels, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9c5b6f4}]}
    spec: *web
    status:
      phase: Running
      conditions: [{type: Ready, status: "False", lastTransitionTime: ago(30m)}]
      containerStatuses: [{name: web, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m)}}}]
logs:
  - {container: shop/quotes-7d9c5b6f4-x2x4z/quotes, previous: true, from: 2m, until: 2m, lines: ["Error: connect ECONNREFUSED rates:7000"]}
  - {container: shop/web-7d9c5b6f4-x2x4z/web, previous: true, from: 2m, until: 2m, lines: ["java.net.ConnectException: Connection refused"]}
first: service-port-mismatch
roots: 1
explains: [crash-loop, workload-stuck]
