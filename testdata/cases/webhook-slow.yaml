tests:
  - name: an ignored webhook runs into its timeout
    requests:
      - users: [bob]
        verb: create
        object: &pods {resource: pods, namespace: shop}
        with:
          annotations:
            apiserver.latency.k8s.io/validating-webhook: 10.001220431s
            failed-open.validating.webhook.admission.k8s.io/round_0_index_0: policy.example.com
        repeat: 20
    expect: warning
    says: [Webhook policy.example.com holds up writes of pods for 10s]
    cites: [10.001220431s]
  - name: only one webhook sees the resource
    objects:
      - kind: MutatingWebhookConfiguration
        metadata: {name: mesh}
        webhooks:
          - {name: inject.example.com, rules: [{apiGroups: [""], resources: [pods], operations: [CREATE]}]}
          - {name: routes.example.com, rules: [{apiGroups: [route.openshift.io], resources: ["*"], operations: ["*"]}]}
    requests:
      - {users: [bob], verb: create, object: *pods, with: &slow {annotations: {apiserver.latency.k8s.io/mutating-webhook: 1m3.5s}}, repeat: 20}
    expect: warning
    subject: Webhook inject.example.com
  - name: the time went elsewhere
    requests:
      - {users: [bob], verb: create, object: *pods, with: {annotations: {apiserver.latency.k8s.io/mutating-webhook: 812.4µs, apiserver.latency.k8s.io/etcd: 4s}}, repeat: 20}
    expect: quiet
  - name: a few slow calls
    requests: [{users: [bob], verb: create, object: *pods, with: *slow, repeat: 3}]
    expect: quiet
