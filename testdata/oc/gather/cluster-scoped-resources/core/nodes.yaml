apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata: {name: master-0, labels: {node-role.kubernetes.io/control-plane: ""}}
  status:
    allocatable: {cpu: 3500m, memory: 8Gi, pods: "250"}
    conditions: [{type: Ready, status: "True", reason: KubeletReady, lastTransitionTime: "2024-05-02T08:00:00Z"}]
- apiVersion: v1
  kind: Node
  metadata: {name: master-1, labels: {node-role.kubernetes.io/master: "", zone: b}}
  status:
    conditions: [{type: Ready, status: "True", reason: KubeletBack, lastTransitionTime: "2024-05-02T09:00:00Z"}]
- apiVersion: v1
  kind: Node
  metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}
kind: NodeList
metadata: {}
