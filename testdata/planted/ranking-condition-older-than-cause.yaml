name: a condition keeps its old time when a dead node changes its message
version: 4.18.1
objects:
  - kind: Node
    metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ''}}
    status: {conditions: [{type: Ready, status: Unknown, lastTransitionTime: ago(20m), message: Kubelet stopped posting node status.}]}
  - kind: ClusterOperator
    metadata: {name: machine-config}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(3h)
          message: >-
            Failed to resync 4.18.1 because: daemonset machine-config-daemon is not ready
  - kind: ClusterOperator
    metadata: {name: dns}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(3h)
          message: >-
            DNS default is degraded
first: node-unreachable
culprit: worker-1
proof: Kubelet stopped posting
roots: 1
