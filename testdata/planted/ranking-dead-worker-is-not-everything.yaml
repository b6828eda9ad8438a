name: a dead worker explains neither an operator's own error nor a missing master's pod
version: 4.18.1
objects:
  - kind: Node
    metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ''}}
    status: {conditions: [{type: Ready, status: Unknown, lastTransitionTime: ago(40m), message: Kubelet stopped posting node status.}]}
  - {kind: DaemonSet, metadata: {name: disk-driver, namespace: openshift-cluster-csi-drivers}, status: {desiredNumberScheduled: 6, currentNumberScheduled: 6, numberReady: 5}}
  - kind: Pod
    metadata: {name: disk-driver-x7k2p, namespace: openshift-cluster-csi-drivers, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: disk-driver, controller: true}]}
    spec: {nodeName: worker-1}
    status:
      phase: Running
      conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
  - kind: ClusterOperator
    metadata: {name: storage}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(20m)
          message: >-
            DefaultStorageClassControllerDegraded: two classes claim to be the default
  - kind: ClusterOperator
    metadata: {name: openshift-apiserver}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(20m)
          message: >-
            APIServerDeploymentDegraded: 1 of 3 requested instances are unavailable for apiserver.openshift-apiserver
first: node-unreachable
culprit: worker-1
proof: Kubelet stopped posting
explains: [workload-stuck]
roots: 3
