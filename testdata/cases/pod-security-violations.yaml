tests:
  - name: a Deployment breaks the audit level
    requests:
      - users: [bob]
        verb: create
        object: {resource: deployments, apiGroup: apps, namespace: shop, name: web}
        with: &violation
          annotations: {pod-security.kubernetes.io/audit-violations: 'would violate PodSecurity "restricted:latest": runAsNonRoot != true'}
    expect: info
    says: [Workloads in shop]
    cites: [runAsNonRoot != true]
  - name: the pod of the gather itself
    requests: [{users: [bob], verb: create, object: {resource: pods, namespace: openshift-must-gather-x7k2p}, with: *violation}]
    expect: quiet
