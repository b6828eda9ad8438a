name: a host boots without its name, and asks to join again
objects:
  - {kind: Node, metadata: {name: worker-1.lab.example.com}, status: {conditions: [{type: Ready, status: Unknown, message: Kubelet stopped posting node status., lastTransitionTime: ago(50m)}]}}
  - {kind: CertificateSigningRequest, metadata: {name: csr-4qx8z, creationTimestamp: ago(47m)}, spec: {username: "system:node:worker-1", signerName: kubernetes.io/kube-apiserver-client-kubelet}}
first: kubelet-client-csr-pending
culprit: csr-4qx8z
proof: csr-4qx8z
roots: 1
explains: [node-unreachable]
