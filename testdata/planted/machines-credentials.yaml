name: the root credential was revoked, and a new Machine cannot be made
version: 4.18.1
objects:
  - kind: ClusterOperator
    metadata: {name: cloud-credential}
    status:
      conditions:
        - {type: Degraded, status: 'True', lastTransitionTime: ago(3h), message: '5 of 5 credentials requests are failing to sync.'}
  - kind: Machine
    metadata: {name: lab-worker-a-x1, namespace: openshift-machine-api, creationTimestamp: ago(50m)}
    status:
      phase: Provisioning
      providerStatus:
        conditions:
          - type: MachineCreation
            status: 'False'
            reason: MachineCreationFailed
            message: 'error launching instance: AuthFailure: AWS was not able to validate the provided access credentials'
first: cloud-credentials-rejected
culprit: lab-worker-a-x1
proof: AuthFailure
explains: [machine-create-failed, operator-degraded]
