apiVersion: v1
items:
- apiVersion: v1
  kind: Event
  metadata: {name: web-5d4f7c9b8-b4n9z.a, namespace: shop}
  involvedObject: {apiVersion: v1, kind: Pod, namespace: shop, name: web-5d4f7c9b8-b4n9z}
  source: {component: kubelet, host: master-1}
  type: Normal
  reason: Killing
  message: Stopping an earlier replica
  lastTimestamp: "2024-05-02T10:30:00Z"
- apiVersion: v1
  kind: Event
  metadata: {name: db-0.b, namespace: shop}
  involvedObject: {apiVersion: v1, kind: Pod, namespace: shop, name: db-0}
  source: {component: kubelet, host: master-0}
  type: Normal
  reason: Evicted
  message: The database left its first node
  lastTimestamp: "2024-05-02T10:40:00Z"
- apiVersion: v1
  kind: Event
  metadata: {name: db-0.c, namespace: shop}
  involvedObject: {apiVersion: v1, kind: Pod, namespace: shop, name: db-0}
  source: {component: kubelet, host: master-1}
  type: Normal
  reason: Started
  message: The database runs on its second node
  lastTimestamp: "2024-05-02T10:41:00Z"
- apiVersion: v1
  kind: Event
  metadata: {name: web.d, namespace: shop}
  involvedObject: {apiVersion: apps/v1, kind: Deployment, namespace: shop, name: web}
  source: {component: deployment-controller}
  type: Normal
  reason: ScalingReplicaSet
  message: Scaled up replica set web-5d4f7c9b8 to 1
  lastTimestamp: "2024-05-02T10:31:00Z"
kind: EventList
metadata: {}
