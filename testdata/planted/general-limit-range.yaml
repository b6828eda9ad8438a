name: a limit range is why the controller keeps being refused
objects:
  - {kind: LimitRange, metadata: {namespace: shop, name: sizes}, spec: {limits: [{type: Container, default: {memory: 64Mi}}]}}
  - {kind: Deployment, metadata: {namespace: shop, name: web, creationTimestamp: ago(1h)}, spec: {template: {spec: {containers: [{name: web, resources: {requests: {memory: 1Gi}}}]}}}, status: {unavailableReplicas: 1}}
  - {kind: ReplicaSet, metadata: {namespace: shop, name: web-7d9c5b6f4, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web}]}, spec: {replicas: 1}, status: {replicas: 0}}
events:
  - {about: ReplicaSet/shop/web-7d9c5b6f4, reason: FailedCreate, count: 19, message: 'Error creating: Pod "web-1" is invalid: spec.containers[0].resources.requests: Invalid value: "1Gi": must be less than or equal to memory limit of 64Mi'}
first: limit-range-conflict
roots: 1
explains: [repeating-warning, workload-stuck]
