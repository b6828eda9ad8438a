name: a master's disk fills up, and its API server is evicted
version: 4.18.1
objects:
  - kind: Node
    metadata: {name: master-7, labels: {node-role.kubernetes.io/master: ''}}
    status:
      conditions:
        - {type: DiskPressure, status: 'True', lastTransitionTime: ago(40m), message: kubelet has disk pressure}
        - {type: Ready, status: 'True', lastTransitionTime: ago(9h)}
  - kind: Pod
    metadata: {name: apiserver-lab, namespace: openshift-apiserver}
    spec: {nodeName: master-7}
    status:
      phase: Pending
      conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
      containerStatuses: [{name: main, ready: false, state: {waiting: {reason: ContainerCreating}}}]
  - kind: ClusterOperator
    metadata: {name: openshift-apiserver}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(30m)
          message: 'APIServerDeploymentDegraded: 1 of 3 requested instances are unavailable for apiserver.openshift-apiserver'
first: disk-pressure
culprit: master-7
proof: disk pressure
explains: [operator-degraded, workload-stuck]
