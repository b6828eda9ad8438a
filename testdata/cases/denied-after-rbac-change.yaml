tests:
  - name: denials begin as a binding goes
    objects:
      - kind: Pod
        metadata: {namespace: shop, name: sync-1}
        spec: {serviceAccountName: sync}
        status: {phase: Running, conditions: [{type: Ready, status: "False"}]}
    requests:
      - &removal {users: [alice], verb: delete, object: {resource: rolebindings, apiGroup: rbac.authorization.k8s.io, namespace: shop, name: readers}, from: 10m}
      - &denials
        users: ['system:serviceaccount:shop:sync']
        verb: list
        object: {resource: configmaps, namespace: shop}
        code: 403
        with: &forbidden {annotations: {authorization.k8s.io/decision: forbid}}
        repeat: 50
        from: 590s
    expect: error
    subject: RoleBinding shop/readers
    says: [may no longer list configmaps, the first denial came 10s later]
    cites: [alice]
  - name: the binding is named after the client, whose watch lasted a while
    requests:
      - {users: [alice], verb: delete, object: {resource: clusterrolebindings, apiGroup: rbac.authorization.k8s.io, name: sync-view}, from: 17m}
      - *denials
    expect: warning
  - name: a binding of another namespace
    requests:
      - {users: [alice], verb: delete, object: {resource: rolebindings, apiGroup: rbac.authorization.k8s.io, namespace: blog, name: readers}, from: 10m}
      - *denials
    expect: quiet
  - name: the client was denied before
    requests:
      - *removal
      - {users: ['system:serviceaccount:shop:sync'], verb: list, object: {resource: configmaps, namespace: shop}, code: 403, with: *forbidden, repeat: 50, from: 30m}
    expect: quiet
  - name: the client is newer than the deletion
    objects: [{kind: ServiceAccount, metadata: {namespace: shop, name: sync, creationTimestamp: ago(595s)}}]
    requests: [*removal, *denials]
    expect: quiet
