tests:
  - name: one of three floods its log
    objects: &pods
      - {kind: Pod, metadata: {namespace: shop, name: relay-a, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: relay}]}, spec: {nodeName: worker-0}, status: &ready {phase: Running, conditions: [{type: Ready, status: "True"}]}}
      - {kind: Pod, metadata: {namespace: shop, name: relay-b, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: relay}]}, spec: {nodeName: worker-1}, status: *ready}
      - {kind: Pod, metadata: {namespace: shop, name: relay-c, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: relay}]}, spec: {nodeName: worker-2}, status: *ready}
    logs:
      - &a {container: shop/relay-a/relay, lines: [started]}
      - &b {container: shop/relay-b/relay, lines: [started]}
      - &c {container: shop/relay-c/relay, lines: &error ["ERROR cannot write the spool: read-only file system"], repeat: 200}
    expect: warning
    says: [relay-c keeps logging, read-only file system]
  - name: a leader is only busier
    objects: *pods
    logs: [*a, *b, {container: shop/relay-c/relay, lines: [INFO synced 12 routes], repeat: 200}]
    expect: quiet
  - name: another replica has it too
    objects: *pods
    logs: [*a, {container: shop/relay-b/relay, lines: *error, repeat: 10}, *c]
    expect: quiet
