name: two workloads cannot resolve a Service that exists, because the name server is stopped
objects:
  - {kind: Deployment, metadata: {namespace: openshift-dns, name: coredns}, spec: {replicas: 0, template: {metadata: {labels: {k8s-app: kube-dns}}}}}
  - {kind: Service, metadata: {namespace: openshift-dns, name: dns-default}, spec: {selector: {k8s-app: kube-dns}}}
  - {kind: Endpoints, metadata: {namespace: openshift-dns, name: dns-default}}
  - kind: Deployment
    metadata: {namespace: shop, name: db}
    spec:
      template:
        metadata: {labels: &db-labels {app: db}}
        spec: &db {nodeName: worker-1, containers: [{name: db}]}
    status: {replicas: 1, readyReplicas: 1}
  - kind: Pod
    metadata: {namespace: shop, name: db-7d9c5b6f4-x2x4z, labels: *db-labels, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: db-7d9c5b6f4}]}
    spec: *db
    status:
      phase: Running
      conditions: [{type: Ready, status: "True", lastTransitionTime: ago(9h)}]
      containerStatuses: [{name: db, ready: true, state: {running: {}}}]
  - {kind: Service, metadata: {namespace: shop, name: db}, spec: {selector: {app: db}, ports: [{port: 5432, targetPort: 5432}]}}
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
  - kind: Deployment
    metadata: {namespace: shop, name: api}
    spec:
      template:
        metadata: {labels: &api-labels {app: api}}
        spec: &api {nodeName: worker-1, containers: [{name: api}]}
    status: {replicas: 1, unavailableReplicas: 1}
  - kind: Pod
    metadata: {namespace: shop, name: api-7d9c5b6f4-x2x4z, labels: *api-labels, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-7d9c5b6f4}]}
    spec: *api
    status:
      phase: Running
      conditions: [{type: Ready, status: "False", lastTransitionTime: ago(30m)}]
      containerStatuses: [{name: api, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m)}}}]
logs:
  - {container: shop/web-7d9c5b6f4-x2x4z/web, previous: true, from: 2m, until: 2m, lines: ['psql: error: could not translate host name "db" to address: Temporary failure in name resolution']}
  - {container: shop/api-7d9c5b6f4-x2x4z/api, previous: true, from: 2m, until: 2m, lines: ["Error: getaddrinfo EAI_AGAIN db"]}
first: workload-scaled-to-zero
roots: 1
explains: [crash-loop]
