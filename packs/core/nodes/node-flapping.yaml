format: 1
id: node-flapping
title: A node keeps turning NotReady
severity: warning
role: symptom
layer: nodes
component: Node / Kubelet
explanation: >-
  The node is ready at the collection, but has lost and regained readiness again and again, which drops its
  pods from their services each time. Load, a slow runtime or a poor link to the API is the usual reason. Each
  reboot causes it once or twice, which is harmless.
remedy: >-
  Read what precedes each bout with `oc adm node-logs {{ node }} -u kubelet`, and check its load with
  `oc adm top node {{ node }}`.
risk: read-only
references:
  - k8s.io/kubernetes/pkg/controller/util/node/controller_utils.go
  - k8s.io/kubernetes/pkg/kubelet/kubelet_node_status.go
select:
  - messages: 'status is now: NodeNotReady'
    channels: events
    reasons: NodeNotReady
    count: 6
    span: 10m
    window: 20m
    when: "count >= 6 && object.condition('Ready').status == 'True'"
    evidence:
      - label: once more
finding:
  subject: Node {{ node }}
  title: Node {{ node }} has turned NotReady {{ count }} times
  suspects: node

tests:
  - name: it flaps until the collection
    objects:
      - kind: Node
        metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ''}}
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
    events:
      - about: Node/worker-1
        reason: NodeNotReady
        message: 'Node worker-1 status is now: NodeNotReady'
        count: 14
        type: Normal
        from: 2h
        until: 8m
    expect: warning
    says: ['14 times']
  - name: it rebooted twice
    objects:
      - kind: Node
        metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ''}}
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
    events:
      - {about: Node/worker-1, reason: NodeNotReady, message: 'Node worker-1 status is now: NodeNotReady', count: 2, type: Normal}
    expect: quiet
