name: a planned reboot does not excuse a fault that is hours older
version: 4.18.1
objects:
  - kind: Node
    metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ''}, annotations: {machineconfiguration.openshift.io/state: Working}}
    status: {conditions: [{type: Ready, status: Unknown, lastTransitionTime: ago(3m), message: Kubelet stopped posting node status.}]}
  - kind: ClusterOperator
    metadata: {name: network}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(4h)
          message: >-
            DaemonSet "/openshift-multus/multus" rollout is not making progress
first: network-rollout-hung
culprit: multus
proof: rollout is not making progress
