name: a MachineSet's stale count does not hide its failed Machine
version: 4.18.1
objects:
  - {kind: MachineSet, metadata: {name: lab-a, namespace: openshift-machine-api}, spec: {replicas: 1}, status: {readyReplicas: 1}}
  - kind: Machine
    metadata: {name: lab-a-1, namespace: openshift-machine-api, creationTimestamp: ago(50m), labels: {machine.openshift.io/cluster-api-machineset: lab-a}}
    status: {phase: Failed, errorMessage: 'error launching instance: VcpuLimitExceeded'}
first: cloud-quota-or-capacity
culprit: lab-a-1
proof: VcpuLimitExceeded
