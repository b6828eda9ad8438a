tests:
  - name: the condition is true
    objects:
      - kind: Node
        metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ''}}
        status:
          conditions:
            - {type: PIDPressure, status: 'True', lastTransitionTime: ago(40m), message: kubelet has insufficient PID available}
            - {type: Ready, status: 'True', lastTransitionTime: ago(40m)}
    expect: error
    subject: Node worker-1
  - name: the condition is false
    objects:
      - kind: Node
        metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ''}}
        status:
          conditions:
            - {type: PIDPressure, status: 'False', lastTransitionTime: ago(40m), message: kubelet has sufficient PID available}
            - {type: Ready, status: 'True', lastTransitionTime: ago(40m)}
    expect: quiet
  - name: the node is short of several things
    paste: 'Warning  Evicted  2m  kubelet  The node had condition: [MemoryPressure DiskPressure PIDPressure].'
    expect: error
