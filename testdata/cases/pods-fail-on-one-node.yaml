tests:
  - name: three workloads fail on one node
    objects:
      - &logs-a {kind: Pod, metadata: {namespace: shop, name: logs-a, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: logs}]}, spec: {nodeName: worker-1}, status: &ready {phase: Running, conditions: [{type: Ready, status: "True"}]}}
      - &logs-b {kind: Pod, metadata: {namespace: shop, name: logs-b, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: logs}]}, spec: {nodeName: worker-2}, status: &stuck {phase: Pending, conditions: [{type: Ready, status: "False", lastTransitionTime: ago(40m)}], containerStatuses: [{name: main, state: {waiting: {message: "failed to mount the layer: structure needs cleaning"}}}]}}
      - &metrics-a {kind: Pod, metadata: {namespace: shop, name: metrics-a, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: metrics}]}, spec: {nodeName: worker-1}, status: *ready}
      - &metrics-b {kind: Pod, metadata: {namespace: shop, name: metrics-b, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: metrics}]}, spec: {nodeName: worker-2}, status: *stuck}
      - &proxy-a {kind: Pod, metadata: {namespace: shop, name: proxy-a, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: proxy}]}, spec: {nodeName: worker-1}, status: *ready}
      - &proxy-b {kind: Pod, metadata: {namespace: shop, name: proxy-b, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: proxy}]}, spec: {nodeName: worker-2}, status: *stuck}
    expect: error
    says: [on node worker-2 and nowhere else, structure needs cleaning]
  - name: two are a coincidence
    objects: [*logs-a, *logs-b, *metrics-a, *metrics-b]
    expect: quiet
  - name: the node says itself that it is down
    objects: [*logs-a, *logs-b, *metrics-a, *metrics-b, *proxy-a, *proxy-b, {kind: Node, metadata: {name: worker-2}, status: {conditions: [{type: Ready, status: Unknown}]}}]
    expect: quiet
