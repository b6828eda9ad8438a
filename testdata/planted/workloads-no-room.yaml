name: no node has the memory for monitoring's pod
version: 4.18.1
updating_to: 4.18.3
objects:
  - {kind: Deployment, metadata: {name: querier, namespace: openshift-monitoring}, spec: {replicas: 1}, status: {replicas: 1, readyReplicas: 0}}
  - kind: Pod
    metadata:
      name: querier-7d9f8b6c5d-x2k4q
      namespace: openshift-monitoring
      creationTimestamp: ago(40m)
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: querier-7d9f8b6c5d}]
    status:
      phase: Pending
      conditions:
        - type: PodScheduled
          status: 'False'
          lastTransitionTime: ago(40m)
          reason: Unschedulable
          message: '0/6 nodes are available: 3 Insufficient memory, 3 node(s) had untolerated taint {node-role.kubernetes.io/master: }. preemption: 0/6 nodes are available: 6 Preemption is not helpful for scheduling.'
  - kind: ClusterOperator
    metadata: {name: monitoring}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(30m)
          message: 'waiting for DeploymentRollout of openshift-monitoring/querier: context deadline exceeded: got 1 unavailable replicas'
  - kind: ClusterVersion
    metadata: {name: version}
    status:
      conditions:
        - type: Failing
          status: 'True'
          lastTransitionTime: ago(20m)
          reason: ClusterOperatorDegraded
          message: Cluster operator monitoring is degraded
first: insufficient-resources
culprit: querier
proof: Insufficient memory
explains: [workload-stuck, operator-degraded, cvo-waiting-on-operator]
