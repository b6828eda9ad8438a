name: a caller that dies of its own bug is not explained by the callee that is down
objects:
  - kind: Deployment
    metadata: {namespace: shop, name: db}
    spec:
      template:
        metadata: {labels: &db-labels {app: db}}
        spec: &db {nodeName: worker-1, containers: [{name: db}]}
    status: {replicas: 1, unavailableReplicas: 1}
  - kind: Pod
    metadata: {namespace: shop, name: db-7d9c5b6f4-x2x4z, labels: *db-labels, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: db-7d9c5b6f4}]}
    spec: *db
    status:
      phase: Running
      conditions: [{type: Ready, status: "False", lastTransitionTime: ago(30m)}]
      containerStatuses: [{name: db, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m)}}}]
  - {kind: Service, metadata: {namespace: shop, name: db}, spec: {selector: {app: db}, ports: [{port: 5432, targetPort: 5432}]}}
  - kind: Deployment
    metadata: {namespace: shop, name: web}
    spec:
      template:
        metadata: {labels: &web-labels {app: web}}
        spec: &web {nodeName: worker-1, containers: [{name: web, env: [{name: DB_HOST, value: db}]}]}
    status: {replicas: 1, unavailableReplicas: 1}
  - kind: Pod
    metadata: {namespace: shop, name: web-7d9c5b6f4-x2x4z, labels: *web-labels, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9c5b6f4}]}
    spec: *web
    status:
      phase: Running
      conditions: [{type: Ready, status: "False", lastTransitionTime: ago(30m)}]
      containerStatuses: [{name: web, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m)}}}]
logs:
  - {container: shop/db-7d9c5b6f4-x2x4z/db, previous: true, from: 2m, until: 2m, lines: ["FATAL:  data directory has invalid permissions"]}
  - {container: shop/web-7d9c5b6f4-x2x4z/web, previous: true, from: 2m, until: 2m, lines: ["ModuleNotFoundError: No module named 'ledger'"]}
first: crash-loop
roots: 2
