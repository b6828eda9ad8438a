tests:
  - name: a layer is lost
    objects:
      - kind: Pod
        metadata: {name: web-7d9f8b6c5d-x2k4q, namespace: shop}
        spec: {nodeName: worker-1}
        status:
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          containerStatuses: [{name: main, ready: false, state: {waiting: {reason: ContainerCreating}}}]
    events:
      - about: Pod/shop/web-7d9f8b6c5d-x2k4q
        reason: FailedCreatePodSandBox
        message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = error creating pod sandbox with name "k8s_web": layer not known'
        count: 9
        node: worker-1
    expect: error
    subject: Node worker-1
    says: [crio wipe]
  - name: a link of a layer is empty
    objects:
      - kind: Pod
        metadata: {name: web-7d9f8b6c5d-x2k4q, namespace: shop}
        spec: {nodeName: worker-1}
        status:
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          containerStatuses:
            - name: main
              ready: false
              state:
                waiting:
                  reason: ImageInspectError
                  message: 'Failed to inspect image: readlink /var/lib/containers/storage/overlay/l/ABC: invalid argument'
    expect: error
  - name: one line in a clean-up
    logs:
      - {journal: crio, node: master-1, lines: ['Failed to remove layer 5f1c: layer not known'], repeat: 1}
    expect: quiet
  - name: the links cannot be made again
    paste: 'Failed to create pod sandbox: failed to mount container 1f2e: error recreating the missing symlinks: error reading name of symlink for 5f1c: open /var/lib/containers/storage/overlay/5f1c/link: no such file or directory'
    expect: error
  - name: a lower layer is gone
    paste: 'Error: failed to mount container 1f2e: can''t stat lower layer "/var/lib/containers/storage/overlay/l/ABC": no such file or directory'
    expect: error
  - name: CRI-O mends a link by itself
    logs:
      - {journal: crio, node: master-1, repeat: 30, lines: ['level=warning msg="Can''t stat lower layer \"/var/lib/containers/storage/overlay/l/ABC\" because it does not exist. Going through storage to recreate the missing symlinks."']}
    expect: quiet
  - name: another master is down
    objects:
      - {kind: Node, metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ''}}, status: {conditions: [{type: Ready, status: Unknown}]}}
      - {kind: Node, metadata: {name: master-1, labels: {node-role.kubernetes.io/master: ''}}, status: {conditions: [{type: Ready, status: 'True'}]}}
    logs:
      - {journal: crio, node: master-1, lines: ['error creating pod sandbox: layer not known'], repeat: 30}
    expect: warning
    says: [First bring back Node master-0]
    never_says: [crio wipe]
