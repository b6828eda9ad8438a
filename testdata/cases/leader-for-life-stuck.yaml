tests:
  - name: an evicted pod holds the lock
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-7d9c5b6f4-bbbbb, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9c5b6f4}]}, status: {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: ago(3h)}], containerStatuses: [{name: web, ready: true}]}}
      - {kind: ConfigMap, metadata: {namespace: shop, name: web-lock, ownerReferences: [{apiVersion: v1, kind: Pod, name: web-7d9c5b6f4-ccccc}]}}
      - {kind: Pod, metadata: {namespace: shop, name: web-7d9c5b6f4-ccccc, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9c5b6f4}]}, status: {phase: Failed, reason: Evicted}}
    logs:
      - container: shop/web-7d9c5b6f4-bbbbb/web
        lines:
          - '{"level":"info","logger":"leader","msg":"Not the leader. Waiting."}'
        repeat: 30
    expect: error
    says: ['delete configmap web-lock']
    cites: ['Failed']
  - name: the log names a holder that is gone
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-7d9c5b6f4-bbbbb, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9c5b6f4}]}, status: {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: ago(3h)}], containerStatuses: [{name: web, ready: true}]}}
    logs:
      - container: shop/web-7d9c5b6f4-bbbbb/web
        lines:
          - '{"msg":"Found existing lock","LockOwner":"web-7d9c5b6f4-ccccc"}'
        from: 40m
      - container: shop/web-7d9c5b6f4-bbbbb/web
        lines:
          - '{"level":"info","logger":"leader","msg":"Not the leader. Waiting."}'
        repeat: 30
    expect: error
    says: ['is gone']
  - name: nothing shows the holder
    paste: |
      {"level":"info","logger":"leader","msg":"Not the leader. Waiting."}
    expect: warning
  - name: a standby beside the live holder
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-7d9c5b6f4-bbbbb, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9c5b6f4}]}, status: {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: ago(3h)}], containerStatuses: [{name: web, ready: true}]}}
      - {kind: ConfigMap, metadata: {namespace: shop, name: web-lock, ownerReferences: [{apiVersion: v1, kind: Pod, name: web-7d9c5b6f4-ccccc}]}}
      - {kind: Pod, metadata: {namespace: shop, name: web-7d9c5b6f4-ccccc, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9c5b6f4}]}, status: {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: ago(3h)}], containerStatuses: [{name: web, ready: true}]}}
    logs:
      - container: shop/web-7d9c5b6f4-bbbbb/web
        lines:
          - '{"level":"info","logger":"leader","msg":"Not the leader. Waiting."}'
        repeat: 30
    expect: quiet
  - name: a standby beside a replica that does not wait
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-7d9c5b6f4-bbbbb, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9c5b6f4}]}, status: {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: ago(3h)}], containerStatuses: [{name: web, ready: true}]}}
      - {kind: Pod, metadata: {namespace: shop, name: web-7d9c5b6f4-ccccc, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9c5b6f4}]}, status: {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: ago(3h)}], containerStatuses: [{name: web, ready: true}]}}
    logs:
      - container: shop/web-7d9c5b6f4-bbbbb/web
        lines:
          - '{"level":"info","logger":"leader","msg":"Not the leader. Waiting."}'
        repeat: 30
    expect: quiet
  - name: the lock outlives its deleted holder
    paste: |
      {"level":"info","logger":"leader","msg":"Leader pod has been deleted, waiting for garbage collection to remove the lock."}
    expect: warning
  - name: the holder itself was restarted
    paste: |
      {"level":"info","logger":"leader","msg":"Not the leader. Waiting."}
      {"level":"info","logger":"leader","msg":"Continuing as the leader."}
    expect: quiet
  - name: a holder that is gone cannot be deleted again
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: widgets-new}, status: {phase: Running}}
    logs:
      - {container: shop/widgets-new/manager, from: 31m, until: 31m, lines: ['{"msg":"Found existing lock","LockOwner":"widgets-old"}']}
      - {container: shop/widgets-new/manager, repeat: 20, lines: ['{"msg":"Not the leader. Waiting."}']}
    expect: error
    says: [which is gone, get configmaps]
    never_says: [delete pod]
