name: workers boot but never join, and the install hangs
updating_to: 4.18.1
objects:
  - kind: Node
    metadata: {name: master-7, labels: {node-role.kubernetes.io/master: ''}, creationTimestamp: ago(100m)}
    status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
  - {kind: Machine, metadata: {name: lab-worker-a-x1, namespace: openshift-machine-api, creationTimestamp: ago(70m)}, status: {phase: Provisioned}}
  - {kind: Machine, metadata: {name: lab-worker-b-x2, namespace: openshift-machine-api, creationTimestamp: ago(70m)}, status: {phase: Provisioned}}
  - kind: ClusterOperator
    metadata: {name: machine-api}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(50m)
          message: 'Failed when progressing towards operator: 4.15.2 because minimum worker replica count (2) not yet met: current running replicas 0, waiting for [lab-worker-a-x1 lab-worker-b-x2]'
  - kind: ClusterOperator
    metadata: {name: authentication}
    status:
      conditions:
        - type: Available
          status: 'False'
          lastTransitionTime: ago(50m)
          message: 'ReadyIngressNodesAvailable: Authentication requires functional ingress which requires at least one schedulable and ready node. Got 0 worker nodes, 3 master nodes, 0 custom target nodes (none are schedulable or ready for ingress pods).'
  - kind: ClusterOperator
    metadata: {name: ingress}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(50m)
          message: 'PodsScheduled=False (PodsNotScheduled: Some pods are not scheduled: Pod "router-default-7d9f8b6c5d-x2k4q" cannot be scheduled: 0/3 nodes are available: 3 node(s) had untolerated taint {node-role.kubernetes.io/master: }. Make sure you have sufficient worker nodes.)'
  - kind: Pod
    metadata: {name: router-default-7d9f8b6c5d-x2k4q, namespace: openshift-ingress}
    status:
      phase: Pending
      conditions:
        - type: PodScheduled
          status: 'False'
          lastTransitionTime: ago(60m)
          reason: Unschedulable
          message: '0/3 nodes are available: 3 node(s) had untolerated taint {node-role.kubernetes.io/master: }.'
first: machine-never-joins
culprit: lab-worker-
proof: Provisioned
explains: [initial-workers-missing, operator-degraded, operator-unavailable, install-never-completed]
