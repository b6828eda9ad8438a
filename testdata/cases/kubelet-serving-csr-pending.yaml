tests:
  - name: nobody approves it
    objects:
      - kind: CertificateSigningRequest
        metadata: {name: csr-a, creationTimestamp: ago(40m)}
        spec: {signerName: kubernetes.io/kubelet-serving, username: "system:node:worker-3"}
        status: {}
    expect: warning
    says: ['worker-3']
  - name: clients already fail
    objects:
      - kind: CertificateSigningRequest
        metadata: {name: csr-a, creationTimestamp: ago(40m)}
        spec: {signerName: kubernetes.io/kubelet-serving, username: "system:node:worker-3"}
        status: {}
    logs:
      - container: shop/web-0/web
        lines:
          - 'Get "https://10.0.0.7:10250/containerLogs/shop/web-0/web": remote error: tls: internal error'
        repeat: 30
    expect: error
    cites: ['tls: internal error']
  - name: a later one was issued
    objects:
      - kind: CertificateSigningRequest
        metadata: {name: csr-a, creationTimestamp: ago(40m)}
        spec: {signerName: kubernetes.io/kubelet-serving, username: "system:node:worker-3"}
        status: {}
      - kind: CertificateSigningRequest
        metadata: {name: csr-b, creationTimestamp: ago(25m)}
        spec: {signerName: kubernetes.io/kubelet-serving, username: "system:node:worker-3"}
        status: {certificate: AAAA, conditions: [{type: Approved, status: "True"}]}
    expect: quiet
  - name: a pasted error
    paste: |
      Get "https://10.0.0.7:10250/containerLogs/shop/web-0/web": remote error: tls: internal error
    expect: error
  - name: a pasted table from before signers
    paste: |
      csr-bfd72   25m   system:node:worker-3   Pending
    expect: warning
    says: [worker-3]
