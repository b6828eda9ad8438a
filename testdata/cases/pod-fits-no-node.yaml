tests:
  - name: no node has the label
    objects:
      - &node {kind: Node, metadata: {name: worker-1, labels: {disk: ssd}}, status: {allocatable: {memory: 16Gi}}}
      - {kind: Pod, metadata: &old {namespace: shop, name: db-0, creationTimestamp: ago(1h)}, spec: {nodeSelector: {disk: nvme}}, status: &pending {phase: Pending}}
    expect: error
    cites: ["disk: nvme", "disk: ssd"]
  - name: it asks for more than any node has
    objects: [*node, {kind: Pod, metadata: *old, spec: {containers: [{name: db, resources: {requests: {memory: 64Gi}}}]}, status: *pending}]
    expect: error
    says: ["requests 64Gi memory, and the largest node that it may use has 16Gi"]
  - name: the only node is tainted
    objects:
      - &tainted {kind: Node, metadata: {name: worker-2}, spec: {taints: [{key: team, value: blue, effect: NoSchedule}]}}
      - &plain {kind: Pod, metadata: *old, status: *pending}
    expect: error
    says: ["the taint team=blue:NoSchedule of worker-2"]
  - name: another node would do
    objects: [*node, *tainted, *plain]
    expect: quiet
  - name: only some nodes were collected
    objects: [*tainted, *plain]
    partial: [Node]
    expect: quiet
