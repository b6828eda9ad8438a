tests:
  - name: only masters joined
    updating_to: 4.15.2
    objects:
      - kind: Node
        metadata: {name: master-1, labels: {node-role.kubernetes.io/master: ''}, creationTimestamp: ago(90m)}
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
      - kind: ClusterOperator
        metadata: {name: authentication}
        status:
          conditions:
            - type: Available
              status: 'False'
              lastTransitionTime: ago(30m)
              message: 'ReadyIngressNodesAvailable: Authentication requires functional ingress which requires at least one schedulable and ready node. Got 0 worker nodes, 3 master nodes, 0 custom target nodes (none are schedulable or ready for ingress pods).'
    expect: error
    cites: [Got 0 worker nodes]
  - name: the nodes alone show it
    objects:
      - kind: Node
        metadata: {name: master-1, labels: {node-role.kubernetes.io/master: ''}}
        spec: {taints: [{key: node-role.kubernetes.io/master, effect: NoSchedule}]}
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
    expect: error
  - name: a refusal, pasted
    paste: '0/3 nodes are available: 3 node(s) had untolerated taint {node-role.kubernetes.io/master: }.'
    expect: error
  - name: the install is young
    updating_to: 4.15.2
    objects:
      - kind: Node
        metadata: {name: master-1, labels: {node-role.kubernetes.io/master: ''}, creationTimestamp: ago(10m)}
        spec: {taints: [{key: node-role.kubernetes.io/master, effect: NoSchedule}]}
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
    expect: info
  - name: a compact cluster
    objects:
      - kind: Node
        metadata: {name: master-1, labels: {node-role.kubernetes.io/master: '', node-role.kubernetes.io/worker: ''}}
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
    expect: quiet
  - name: a single untainted node
    objects:
      - kind: Node
        metadata: {name: kind, labels: {node-role.kubernetes.io/control-plane: ''}}
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
    expect: quiet
