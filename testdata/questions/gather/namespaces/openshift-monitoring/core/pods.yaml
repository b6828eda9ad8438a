apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata: {name: kube-state-metrics-0, namespace: openshift-monitoring}
  spec:
    nodeName: master-0
    containers:
    - name: metrics
      resources:
        requests: {cpu: 10m, memory: 80Mi}
  status:
    phase: Running
    conditions:
    - {type: Ready, status: 'True'}
kind: PodList
