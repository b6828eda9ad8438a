name: a pod that has been missing for days is not why its operator fails now
version: 4.18.1
objects:
  - kind: Node
    metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ''}}
    status: {conditions: [{type: Ready, status: Unknown, lastTransitionTime: ago(50h), message: Kubelet stopped posting node status.}]}
  - {kind: DaemonSet, metadata: {name: node-ca, namespace: openshift-image-registry}, status: {desiredNumberScheduled: 6, currentNumberScheduled: 6, numberReady: 5}}
  - kind: Pod
    metadata: {name: node-ca-x7k2p, namespace: openshift-image-registry, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: node-ca, controller: true}]}
    spec: {nodeName: worker-1}
    status:
      phase: Running
      conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(50h)}]
  - kind: ClusterOperator
    metadata: {name: image-registry}
    status:
      conditions:
        - type: Available
          status: 'False'
          lastTransitionTime: ago(20m)
          message: >-
            Available: The deployment does not have available replicas
first: node-unreachable
culprit: worker-1
proof: Kubelet stopped posting
apart: [operator-unavailable]
