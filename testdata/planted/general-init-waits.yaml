name: an init container waits for a Service whose pod cannot pull its image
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
      phase: Pending
      conditions: [{type: Ready, status: "False", lastTransitionTime: ago(30m)}]
      containerStatuses: [{name: db, ready: false, state: {waiting: {reason: ErrImagePull, message: 'reading manifest 99 in quay.io/shop/db: manifest unknown'}}}]
  - {kind: Service, metadata: {namespace: shop, name: db}, spec: {selector: {app: db}, ports: [{port: 5432, targetPort: 5432}]}}
  - kind: Deployment
    metadata: {namespace: shop, name: web}
    spec:
      template:
        metadata: {labels: &web-labels {app: web}}
        spec: &web {nodeName: worker-1, initContainers: [{name: web, command: [sh, -c, 'until nc -z db 5432; do sleep 2; done']}]}
    status: {replicas: 1, unavailableReplicas: 1}
  - kind: Pod
    metadata: {namespace: shop, name: web-7d9c5b6f4-x2x4z, labels: *web-labels, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9c5b6f4}]}
    spec: *web
    status:
      phase: Pending
      conditions: [{type: Ready, status: "False", lastTransitionTime: ago(30m)}]
      initContainerStatuses: [{name: web, ready: false, state: {running: {}}}]
first: image-not-found
culprit: db
proof: manifest unknown
roots: 1
explains: [workload-stuck]
