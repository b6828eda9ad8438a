tests:
  - name: a tool calls an API that the next release drops
    version: 4.18.1
    requests:
      - &call
        users: ['system:serviceaccount:gitops:applier']
        verb: list
        object: &old {resource: flowschemas, apiGroup: flowcontrol.apiserver.k8s.io, apiVersion: v1beta3}
        with: &marked {annotations: {k8s.io/deprecated: "true", k8s.io/removed-release: "1.32"}}
    expect: info
    says: [Kubernetes 1.32 removes flowschemas.v1beta3.flowcontrol.apiserver.k8s.io, 'gitops:applier']
  - name: the update is under way
    version: 4.18.1
    updating_to: 4.19.0
    requests: [*call]
    expect: warning
  - name: the removal is further off
    version: 4.16.1
    requests: [*call]
    expect: quiet
  - name: the garbage collector reads every API
    version: 4.18.1
    requests: [{users: ['system:serviceaccount:kube-system:generic-garbage-collector'], verb: watch, object: *old, with: *marked}]
    expect: quiet
