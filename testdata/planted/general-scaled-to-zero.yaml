name: a ready caller keeps logging that a stopped workload does not answer
objects:
  - {kind: Deployment, metadata: {namespace: shop, name: cart}, spec: {replicas: 0, template: {metadata: {labels: {app: cart}}}}}
  - {kind: Service, metadata: {namespace: shop, name: cart}, spec: {selector: {app: cart}, ports: [{port: 7070, targetPort: 7070}]}}
  - kind: Deployment
    metadata: {namespace: shop, name: web}
    spec:
      template:
        metadata: {labels: &web-labels {app: web}}
        spec: &web {nodeName: worker-1, containers: [{name: web}]}
    status: {replicas: 1, readyReplicas: 1}
  - kind: Pod
    metadata: {namespace: shop, name: web-7d9c5b6f4-x2x4z, labels: *web-labels, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9c5b6f4}]}
    spec: *web
    status:
      phase: Running
      conditions: [{type: Ready, status: "True", lastTransitionTime: ago(9h)}]
      containerStatuses: [{name: web, ready: true, state: {running: {}}}]
logs:
  - {container: shop/web-7d9c5b6f4-x2x4z/web, repeat: 40, lines: ['{"level":"error","msg":"could not retrieve cart","error":"dial tcp cart:7070: connect: connection refused"}']}
first: workload-scaled-to-zero
roots: 1
explains: [lasting-error]
