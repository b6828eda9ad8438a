name: the routers' node selector fits no node
version: 4.18.1
objects:
  - kind: Node
    metadata: {name: worker-7, labels: {node-role.kubernetes.io/worker: ''}}
    status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
  - kind: Pod
    metadata: {name: router-default-7d9f8b6c5d-x2k4q, namespace: openshift-ingress}
    spec: {nodeSelector: {tier: edge}}
    status:
      phase: Pending
      conditions:
        - type: PodScheduled
          status: 'False'
          lastTransitionTime: ago(40m)
          reason: Unschedulable
          message: '0/6 nodes are available: 3 node(s) didn''t match Pod''s node affinity/selector, 3 node(s) had untolerated taint {node-role.kubernetes.io/master: }. preemption: 0/6 nodes are available: 6 Preemption is not helpful for scheduling.'
  - kind: ClusterOperator
    metadata: {name: ingress}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(30m)
          message: 'PodsScheduled=False (PodsNotScheduled: Some pods are not scheduled: Pod "router-default-7d9f8b6c5d-x2k4q" cannot be scheduled: 0/6 nodes are available: 3 node(s) didn''t match Pod''s node affinity/selector, 3 node(s) had untolerated taint {node-role.kubernetes.io/master: }. preemption: 0/6 nodes are available: 6 Preemption is not helpful for scheduling. Make sure you have sufficient worker nodes.)'
first: taint-or-selector-mismatch
culprit: router-default
proof: node affinity/selector
explains: [routers-unschedulable, operator-degraded]
