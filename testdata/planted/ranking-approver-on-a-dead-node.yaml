name: the approver is a victim of the requests that it cannot approve
version: 4.18.1
objects:
  - {kind: Node, metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ''}}}
  - kind: Node
    metadata: {name: master-1, labels: {node-role.kubernetes.io/master: ''}}
    status: {conditions: [{type: Ready, status: Unknown, lastTransitionTime: ago(40m), message: Kubelet stopped posting node status.}]}
  - kind: CertificateSigningRequest
    metadata: {name: csr-4qx8z, creationTimestamp: ago(35m)}
    spec: {signerName: kubernetes.io/kube-apiserver-client-kubelet, username: 'system:node:master-1'}
  - {kind: StatefulSet, metadata: {name: approver, namespace: openshift-cluster-machine-approver}, status: {replicas: 1}}
  - kind: Pod
    metadata: {name: approver-0, namespace: openshift-cluster-machine-approver, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: approver, controller: true}]}
    spec: {nodeName: master-1}
    status:
      phase: Running
      conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
first: kubelet-client-csr-pending
culprit: csr-
proof: csr-
explains: [node-unreachable, workload-stuck]
