tests:
  - name: seven of eight gibibytes
    files: &seven {etcd_info/endpoint_status.json: '[{"Status":{"dbSize":1000}},{"Status":{"dbSize":7516192768}}]'}
    expect: warning
    says: [88%, '-- env ETCDCTL_ENDPOINTS=https://localhost:2379 etcdctl']
  - name: the quota was raised
    objects:
      - kind: Pod
        metadata: {name: etcd-master-0, namespace: openshift-etcd}
        spec: {containers: [{name: etcd, env: [{name: ETCD_QUOTA_BACKEND_BYTES, value: '17179869184'}]}]}
    files: *seven
    expect: quiet
  - name: no sizes
    version: 4.14.3
    expect: not-collected
