tests:
  - name: a workload has no pod
    objects:
      - {kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 1}, status: {replicas: 1, readyReplicas: 0}}
      - kind: Pod
        metadata:
          name: web-7d9f8b6c5d-x2k4q
          namespace: shop
          ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9f8b6c5d}]
        spec: {containers: [{name: web, resources: {requests: {cpu: '64'}}}]}
        status:
          phase: Pending
          conditions:
            - type: PodScheduled
              status: 'False'
              lastTransitionTime: ago(40m)
              reason: Unschedulable
              message: '0/6 nodes are available: 3 Insufficient cpu, 3 node(s) had untolerated taint {node-role.kubernetes.io/master: }. preemption: 0/6 nodes are available: 6 Preemption is not helpful for scheduling.'
    expect: error
    subject: Deployment shop/web
    cites: ['3 Insufficient cpu', 'cpu: ''64''']
  - name: two workloads lack the same
    objects:
      - kind: Pod
        metadata: {name: web-7d9f8b6c5d-x2k4q, namespace: shop}
        status:
          phase: Pending
          conditions:
            - type: PodScheduled
              status: 'False'
              lastTransitionTime: ago(40m)
              reason: Unschedulable
              message: '0/6 nodes are available: 3 Insufficient memory, 3 node(s) had untolerated taint {node-role.kubernetes.io/master: }. preemption: 0/6 nodes are available: 6 Preemption is not helpful for scheduling.'
      - kind: Pod
        metadata: {name: cart, namespace: shop}
        status:
          phase: Pending
          conditions:
            - type: PodScheduled
              status: 'False'
              lastTransitionTime: ago(40m)
              reason: Unschedulable
              message: '0/6 nodes are available: 1 Insufficient memory, 2 node(s) didn''t match pod anti-affinity rules, 3 node(s) had untolerated taint {node-role.kubernetes.io/master: }. preemption: 0/6 nodes are available: 6 Preemption is not helpful for scheduling.'
    expect: warning
    findings: 1
  - name: nodes are full of pods, pasted
    paste: 'Warning FailedScheduling 2m default-scheduler 0/5 nodes are available: 2 Too many pods, 3 node(s) had taint {node-role.kubernetes.io/master: }, that the pod didn''t tolerate.'
    expect: error
    cites: ['2 Too many pods']
  - name: the autoscaler has had no time yet
    objects:
      - kind: Pod
        metadata: {name: web-7d9f8b6c5d-x2k4q, namespace: shop}
        status:
          phase: Pending
          conditions:
            - type: PodScheduled
              status: 'False'
              lastTransitionTime: ago(2m)
              reason: Unschedulable
              message: '0/6 nodes are available: 3 Insufficient cpu, 3 node(s) had untolerated taint {node-role.kubernetes.io/master: }. preemption: 0/6 nodes are available: 6 Preemption is not helpful for scheduling.'
    expect: info
  - name: only preemption speaks of it
    objects:
      - kind: Pod
        metadata: {name: web-7d9f8b6c5d-x2k4q, namespace: shop}
        status:
          phase: Pending
          conditions:
            - type: PodScheduled
              status: 'False'
              lastTransitionTime: ago(40m)
              reason: Unschedulable
              message: '0/6 nodes are available: 2 node(s) didn''t match pod anti-affinity rules, 3 node(s) had untolerated taint {node-role.kubernetes.io/master: }. preemption: 0/6 nodes are available: 2 Insufficient cpu, 3 Preemption is not helpful for scheduling.'
    expect: quiet
  - name: the pod was scheduled since
    objects:
      - kind: Pod
        metadata: {name: web-7d9f8b6c5d-x2k4q, namespace: shop}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
    events:
      - about: Pod/shop/web-7d9f8b6c5d-x2k4q
        reason: FailedScheduling
        message: '0/6 nodes are available: 3 Insufficient cpu, 3 node(s) had untolerated taint {node-role.kubernetes.io/master: }. preemption: 0/6 nodes are available: 6 Preemption is not helpful for scheduling.'
        count: 9
    expect: quiet
  - name: only a table of events was sent
    paste: |
      LAST SEEN   TYPE      REASON             OBJECT      MESSAGE
      12m         Warning   FailedScheduling   pod/web-0   0/3 nodes are available: 3 Insufficient cpu.
    expect: error
  - name: a later row says that the pod was scheduled
    paste: |
      LAST SEEN   TYPE      REASON             OBJECT      MESSAGE
      12m         Warning   FailedScheduling   pod/web-0   0/3 nodes are available: 3 Insufficient cpu.
      11m         Normal    Scheduled          pod/web-0   Successfully assigned shop/web-0 to worker-1
    expect: quiet
  - name: the pod's row shows that a kubelet has it
    paste: |
      NAME    READY   STATUS              RESTARTS   AGE
      web-0   0/1     ContainerCreating   0          12m

      LAST SEEN   TYPE      REASON             OBJECT      MESSAGE
      12m         Warning   FailedScheduling   pod/web-0   0/3 nodes are available: 3 Insufficient cpu.
    expect: quiet
