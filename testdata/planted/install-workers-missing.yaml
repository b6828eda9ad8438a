name: the first workers are missing, and no Machine says why
updating_to: 4.18.1
objects:
  - kind: ClusterOperator
    metadata: {name: machine-api}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(50m)
          message: 'Failed when progressing towards operator: 4.18.1 because minimum worker replica count (2) not yet met: current running replicas 0, waiting for [lab-worker-a-x1 lab-worker-b-x2]'
  - kind: ClusterOperator
    metadata: {name: ingress}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(45m)
          message: 'PodsScheduled=False (PodsNotScheduled: Some pods are not scheduled: Pod "router-default-7d9f8b6c5d-x2k4q" cannot be scheduled: 0/3 nodes are available. Make sure you have sufficient worker nodes.)'
first: initial-workers-missing
culprit: machine-api
proof: minimum worker replica count
explains: [routers-unschedulable, operator-degraded, install-never-completed]
