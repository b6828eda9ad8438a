name: CRI-O is down on a worker, and the DaemonSet operators degrade
version: 4.18.1
objects:
  - kind: Node
    metadata: {name: worker-7, labels: {node-role.kubernetes.io/worker: ''}}
    status: {conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m), message: container runtime is down}]}
  - kind: Pod
    metadata: {name: db-0, namespace: shop}
    spec: {nodeName: worker-7}
    status:
      phase: Pending
      conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
      containerStatuses: [{name: main, ready: false, state: {waiting: {reason: ContainerCreating}}}]
  - kind: ClusterOperator
    metadata: {name: network}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(30m)
          message: 'DaemonSet "/openshift-multus/network-metrics-daemon" is not available (awaiting 1 nodes)'
  - kind: ClusterOperator
    metadata: {name: monitoring}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(30m)
          message: 'waiting for DaemonSetRollout of openshift-monitoring/node-exporter: got 1 unavailable nodes'
first: runtime-down
culprit: worker-7
proof: container runtime is down
explains: [node-not-ready, operator-degraded, workload-stuck]
