tests:
  - name: the condition is true
    objects:
      - kind: Node
        metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ''}}
        status:
          conditions:
            - {type: DiskPressure, status: 'True', lastTransitionTime: ago(40m), message: kubelet has disk pressure}
            - {type: Ready, status: 'True', lastTransitionTime: ago(40m)}
    expect: error
    subject: Node worker-1
    cites: [kubelet has disk pressure]
  - name: image collection keeps failing
    objects:
      - kind: Node
        metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ''}}
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
    events:
      - about: Node/worker-1
        reason: FreeDiskSpaceFailed
        message: Failed to garbage collect required amount of images. Attempted to free 9000 bytes, but only found 0 bytes eligible to free.
        count: 9
    expect: warning
  - name: an eviction, pasted
    paste: 'Warning Evicted 5m kubelet The node was low on resource: ephemeral-storage.'
    expect: error
  - name: an old evicted pod
    objects:
      - kind: Node
        metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ''}}
        status:
          conditions:
            - {type: DiskPressure, status: 'False', lastTransitionTime: ago(40m), message: kubelet has no disk pressure}
            - {type: Ready, status: 'True', lastTransitionTime: ago(40m)}
      - kind: Pod
        metadata: {name: web-7d9f8b6c5d-x2k4q, namespace: shop}
        spec: {nodeName: worker-1}
        status: {phase: Failed, reason: Evicted, message: 'The node was low on resource: ephemeral-storage.'}
    expect: quiet
  - name: the newer wording of a failed image collection
    paste: "Warning FreeDiskSpaceFailed 5m kubelet Insufficient free disk space on the node's image filesystem (91% of 120 GiB used). Failed to free sufficient space by deleting unused images (freed 0 bytes)."
    expect: error
  - name: only the scheduler's refusal was pasted
    paste: |
      0/1 nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/disk-pressure: }.
    expect: error
  - name: the kubelet refuses a pod
    paste: |
      W0317 12:45:18.103283 2278 eviction_manager.go:159] Failed to admit pod web-0_shop(0b1c) - node has conditions: [DiskPressure]
    expect: error
  - name: a stale refusal, where the nodes were collected
    objects:
      - {kind: Node, metadata: {name: worker-1}, status: {conditions: [{type: DiskPressure, status: 'False'}]}}
    events:
      - {about: Pod/shop/web-0, reason: FailedScheduling, count: 30, message: '0/1 nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/disk-pressure: }.'}
    expect: quiet
  - name: the node is short of several things
    paste: 'Warning  Evicted  2m  kubelet  The node had condition: [MemoryPressure DiskPressure PIDPressure].'
    expect: error
