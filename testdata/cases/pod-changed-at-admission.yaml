tests:
  - name: the new pod's image was rewritten
    objects:
      - &set {kind: DaemonSet, metadata: {namespace: shop, name: agent}, spec: {template: {spec: &plain {containers: [{name: agent, image: "quay.io/shop/agent:2"}]}}}}
      - {kind: Pod, metadata: &old {namespace: shop, name: agent-a, creationTimestamp: ago(9h), ownerReferences: &owner [{apiVersion: apps/v1, kind: DaemonSet, name: agent}]}, spec: *plain, status: &ready {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: ago(2h)}]}}
      - &new
        kind: Pod
        metadata: {namespace: shop, name: agent-b, creationTimestamp: ago(20m), ownerReferences: *owner}
        spec: &changed {containers: [{name: agent, image: "cache.lab/agent:2"}]}
        status: {phase: Pending}
      - {kind: MutatingWebhookConfiguration, metadata: {name: rewriter}, webhooks: [{name: images.example.com, rules: [{apiGroups: [""], resources: [pods], operations: [CREATE]}]}]}
    expect: warning
    says: [image of container agent, probably by MutatingWebhookConfiguration rewriter]
    cites: ["cache.lab/agent:2", "quay.io/shop/agent:2"]
  - name: the ready pod has the same change
    objects: [*set, {kind: Pod, metadata: *old, spec: *changed, status: *ready}, *new]
    expect: quiet
