name: a ready proxy passes its backend's failure on to its caller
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
  - {kind: Service, metadata: {namespace: shop, name: db}, spec: {selector: {app: db}, ports: [{port: 8080, targetPort: 8080}]}}
  - kind: Deployment
    metadata: {namespace: shop, name: gate}
    spec:
      template:
        metadata: {labels: &gate-labels {app: gate}}
        spec: &gate {nodeName: worker-1, containers: [{name: gate}]}
    status: {replicas: 1, readyReplicas: 1}
  - kind: Pod
    metadata: {namespace: shop, name: gate-7d9c5b6f4-x2x4z, labels: *gate-labels, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: gate-7d9c5b6f4}]}
    spec: *gate
    status:
      phase: Running
      conditions: [{type: Ready, status: "True", lastTransitionTime: ago(9h)}]
      containerStatuses: [{name: gate, ready: true, state: {running: {}}}]
  - {kind: Service, metadata: {namespace: shop, name: gate}, spec: {selector: {app: gate}, ports: [{port: 80, targetPort: 80}]}}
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
  - {container: shop/db-7d9c5b6f4-x2x4z/db, previous: true, from: 2m, until: 2m, lines: ["panic: no licence"]}
  - {container: shop/gate-7d9c5b6f4-x2x4z/gate, repeat: 40, lines: ['[error] 7#7: connect() failed (111: Connection refused) while connecting to upstream, upstream: "http://db:8080/"']}
  - {container: shop/web-7d9c5b6f4-x2x4z/web, previous: true, from: 2m, until: 2m, lines: ["error: GET http://gate/: 502 Bad Gateway"]}
first: crash-loop
roots: 1
explains: [lasting-error, crash-loop]
