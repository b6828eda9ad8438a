format: 1
id: pod-stuck-terminating
title: A pod does not terminate
severity: warning
role: symptom
explanation: >-
  The pod's grace period ended long ago, but a finalizer or a volume that cannot be unmounted holds it. It
  blocks drains, and the replacement of a StatefulSet's pod. Pods on a node that is down are left to the
  checks on that node.
remedy: >-
  Look for a finalizer with `oc -n {{ namespace }} get pod {{ name }} -o yaml`, and for a hung unmount with
  `oc adm node-logs {{ node }} -u kubelet`. A forced deletion does not stop its containers, so a replacement could
  write to the same data.
risk: read-only
select:
  - objects: Pod
    when: >-
      age(object.metadata.deletionTimestamp) > duration('15m') &&
      !(get('Node', node).condition('Ready').status in ['False', 'Unknown']) && !get('Node', node).spec.unschedulable
    evidence:
      - {field: object.metadata.deletionTimestamp, label: it should have been gone by then}
      - {field: object.metadata.finalizers, label: this holds it}
finding:
  title: Pod {{ namespace }}/{{ name }} is stuck terminating
  since: object.metadata.deletionTimestamp
  breaks: object

tests:
  - name: a finalizer holds it
    objects:
      - kind: Node
        metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ''}}
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
      - kind: Pod
        metadata: {name: web-7d9f8b6c5d-x2k4q, namespace: shop, deletionTimestamp: ago(2h), finalizers: [example.com/backup]}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
    expect: warning
    cites: [example.com/backup]
  - name: its node is down
    objects:
      - kind: Node
        metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ''}}
        status: {conditions: [{type: Ready, status: Unknown, lastTransitionTime: ago(40m)}]}
      - kind: Pod
        metadata: {name: web-7d9f8b6c5d-x2k4q, namespace: shop, deletionTimestamp: ago(2h)}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
    expect: quiet
  - name: it was deleted a moment ago
    objects:
      - kind: Pod
        metadata: {name: web-7d9f8b6c5d-x2k4q, namespace: shop, deletionTimestamp: ago(1m)}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
    expect: quiet
  - name: its node is being drained, which has a check of its own
    objects:
      - {kind: Node, metadata: {name: worker-1}, spec: {unschedulable: true}, status: {conditions: [{type: Ready, status: 'True'}]}}
      - {kind: Pod, metadata: {name: web, namespace: shop, deletionTimestamp: ago(2h)}, spec: {nodeName: worker-1}}
    expect: quiet
