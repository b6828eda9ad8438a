apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    name: web-a
    namespace: shop
    labels: {app: web}
  spec:
    nodeName: worker-0
    containers:
    - name: web
      resources:
        requests: {cpu: 250m, memory: 256Mi}
        limits: {memory: 512Mi}
    volumes:
    - secret: {secretName: web-tls}
    - configMap: {name: trust}
  status:
    phase: Running
    podIP: 10.128.0.5
    conditions:
    - {type: Ready, status: 'True'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: web-b
    namespace: shop
    labels: {app: web}
  spec:
    nodeName: worker-0
    containers:
    - name: web
      resources:
        requests: {cpu: 250m, memory: 256Mi}
        limits: {memory: 512Mi}
    volumes:
    - secret: {secretName: web-tls}
    - configMap: {name: trust}
  status:
    phase: Running
    podIP: 10.128.0.6
    conditions:
    - {type: Ready, status: 'True'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: db-0
    namespace: shop
    labels: {app: db}
  spec:
    nodeName: worker-0
    containers:
    - name: db
      resources:
        requests: {cpu: 500m, memory: 1Gi}
        limits: {memory: 2Gi}
    initContainers:
    - name: proxy
      restartPolicy: Always
      resources:
        requests: {cpu: 100m, memory: 64Mi}
    - name: restore
      resources:
        requests: {cpu: '2', memory: 128Mi}
    overhead: {cpu: 50m, memory: 32Mi}
  status:
    phase: Running
    conditions:
    - {type: Ready, status: 'True'}
- apiVersion: v1
  kind: Pod
  metadata: {name: report-done, namespace: shop}
  spec:
    nodeName: worker-0
    containers:
    - name: report
      resources:
        requests: {cpu: '3', memory: 8Gi}
  status:
    phase: Succeeded
    conditions:
    - {type: Ready, status: 'False'}
kind: PodList
