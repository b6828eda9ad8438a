apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    name: web-5d4f7c9b8-x7k2p
    namespace: shop
    labels: {app: web}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-5d4f7c9b8, controller: true}]
    managedFields:
    - {manager: kubelet, operation: Update, time: "2024-05-02T11:00:00Z"}
  spec:
    nodeName: master-0
    containers:
    - {name: app, resources: {requests: {cpu: 250m, memory: 1Gi}, limits: {memory: 2Gi}}}
    - {name: proxy, resources: {requests: {cpu: 100m}}}
  status:
    phase: Running
    containerStatuses:
    - name: app
      ready: true
      restartCount: 1
      state: {running: {startedAt: "2024-05-02T11:00:05Z"}}
      lastState: {terminated: {exitCode: 3, reason: Error, finishedAt: "2024-05-02T11:00:00Z"}}
- apiVersion: v1
  kind: Pod
  metadata: {name: db-0, namespace: shop}
  spec: {nodeName: master-1, containers: [{name: db}]}
  status: {phase: Running}
kind: PodList
metadata: {}
