tests:
  - name: the condition is true
    objects:
      - kind: Node
        metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ''}}
        status:
          conditions:
            - {type: MemoryPressure, status: 'True', lastTransitionTime: ago(40m), message: kubelet has insufficient memory available}
            - {type: Ready, status: 'True', lastTransitionTime: ago(40m)}
    expect: error
    subject: Node worker-1
  - name: the kernel keeps killing
    objects:
      - kind: Node
        metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ''}}
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
    events:
      - {about: Node/worker-1, reason: SystemOOM, message: 'System OOM encountered, victim process: java, pid: 11', count: 1, from: 20m}
      - {about: Node/worker-1, reason: SystemOOM, message: 'System OOM encountered, victim process: java, pid: 12', count: 1, from: 9m}
      - {about: Node/worker-1, reason: SystemOOM, message: 'System OOM encountered, victim process: java, pid: 13', count: 1, from: 2m}
    expect: warning
    cites: ['victim process: java']
  - name: one kill
    objects:
      - kind: Node
        metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ''}}
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
    events:
      - {about: Node/worker-1, reason: SystemOOM, message: 'System OOM encountered, victim process: java, pid: 11', count: 1, from: 2m}
    expect: quiet
  - name: the node is short of several things
    paste: 'Warning  Evicted  2m  kubelet  The node had condition: [MemoryPressure DiskPressure PIDPressure].'
    expect: error
