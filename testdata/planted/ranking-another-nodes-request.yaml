name: a new host's pending request is not why another node is dead
version: 4.18.1
objects:
  - kind: Node
    metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ''}}
    status: {conditions: [{type: Ready, status: Unknown, lastTransitionTime: ago(30m), message: Kubelet stopped posting node status.}]}
  - kind: CertificateSigningRequest
    metadata: {name: csr-4qx8z, creationTimestamp: ago(35m)}
    spec: {signerName: kubernetes.io/kube-apiserver-client-kubelet, username: 'system:node:worker-9'}
  - kind: ClusterOperator
    metadata: {name: dns}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(25m)
          message: >-
            DNS default is degraded
first: node-unreachable
culprit: worker-1
proof: Kubelet stopped posting
apart: [kubelet-client-csr-pending]
