tests:
  - name: a GitOps tool and an operator undo each other
    requests:
      - users: &both ['system:serviceaccount:gitops:applier', 'system:serviceaccount:shop:db-operator']
        verb: update
        object: &db {resource: deployments, apiGroup: apps, namespace: shop, name: db}
        repeat: 120
        from: 10m
    expect: warning
    subject: Deployment shop/db
    says: ['gitops:applier and system:serviceaccount:shop:db-operator', 'mgsift changes deployments/db -n shop --all']
  - name: one controller writes often
    requests: [{users: ['system:serviceaccount:shop:db-operator'], verb: update, object: *db, repeat: 120, from: 10m}]
    expect: quiet
  - name: two write in turns, minutes apart
    requests: [{users: *both, verb: update, object: *db, repeat: 60, from: 3h}]
    expect: quiet
  - name: two report a status
    requests: [{users: *both, verb: update, object: {resource: nodes, name: worker-0, subresource: status}, repeat: 120, from: 10m}]
    expect: quiet
