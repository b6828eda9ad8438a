apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: master-0
    labels: {node-role.kubernetes.io/master: ''}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-master-1, machineconfiguration.openshift.io/desiredConfig: rendered-master-1}
  status:
    allocatable: {cpu: 3500m, memory: 16Gi, pods: '250'}
    conditions:
    - {type: Ready, status: 'True'}
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-0
    labels: {node-role.kubernetes.io/worker: ''}
    annotations: {machineconfiguration.openshift.io/currentConfig: rendered-worker-1, machineconfiguration.openshift.io/desiredConfig: rendered-worker-2}
  status:
    allocatable: {cpu: 3500m, memory: 16Gi, pods: '250'}
    conditions:
    - {type: Ready, status: 'True'}
kind: NodeList
