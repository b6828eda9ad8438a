name: several nodes fell silent together, and came back after their client certificates expired
version: 4.18.0
objects:
  - kind: CertificateSigningRequest
    metadata: {name: csr-a, creationTimestamp: ago(35m)}
    spec: {signerName: kubernetes.io/kube-apiserver-client-kubelet, username: "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper", request: &request LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHZU1GSUNBUUF3SHpFZE1Cc0dBMVVFQXd3VWMzbHpkR1Z0T201dlpHVTZkMjl5YTJWeUxUTXdLakFGQmdNcgpaWEFESVFEZFhwblh1dy9MMGhwd0tGZDAvRGE3RWVQZ0VSWnkzWW1mUEVTa04zb3M0S0FBTUFVR0F5dGxjQU5CCkFJZTlkUC9LcE4xeEp6bzhYMStpRGNFUHNBWGx6UUFwVFNsSUNSMXMyNHZZdHNJQ3RtN25GSjkycFdYNTAza0IKTjhYd2NPaWlmdzJ0WXJkTGV4UWZNd009Ci0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=}
    status: {}
  - kind: CertificateSigningRequest
    metadata: {name: csr-b, creationTimestamp: ago(5m)}
    spec: {signerName: kubernetes.io/kube-apiserver-client-kubelet, username: "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper", request: *request}
    status: {}
  - {kind: Node, metadata: {name: worker-3, labels: {node-role.kubernetes.io/worker: ""}}, status: {conditions: [{type: Ready, status: Unknown, lastTransitionTime: ago(20d), message: Kubelet stopped posting node status.}]}}
  - {kind: Node, metadata: {name: worker-4, labels: {node-role.kubernetes.io/worker: ""}}, status: {conditions: [{type: Ready, status: Unknown, lastTransitionTime: ago(20d), message: Kubelet stopped posting node status.}]}}
  - {kind: Node, metadata: {name: worker-5, labels: {node-role.kubernetes.io/worker: ""}}, status: {conditions: [{type: Ready, status: Unknown, lastTransitionTime: ago(20d), message: Kubelet stopped posting node status.}]}}
first: kubelet-client-csr-pending
culprit: csr-
proof: csr-
explains: [node-unreachable]
roots: 1
