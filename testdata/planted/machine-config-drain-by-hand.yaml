name: a budget keeps one pod on a node that someone has drained
objects:
  - {kind: Node, metadata: {name: worker-7}, spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule, timeAdded: ago(5h)}]}, status: {conditions: [{type: Ready, status: "True"}]}}
  - {kind: Pod, metadata: {namespace: shop, name: db-0, labels: {app: db}}, spec: {nodeName: worker-7}, status: {phase: Running, conditions: [{type: Ready, status: "True"}]}}
  - {kind: PodDisruptionBudget, metadata: {namespace: shop, name: db}, spec: {minAvailable: 1, selector: {matchLabels: {app: db}}}, status: {disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1, expectedPods: 1}}
first: drain-blocked-by-pdb
culprit: shop/db
proof: disruptionsAllowed
explains: [node-left-cordoned]
