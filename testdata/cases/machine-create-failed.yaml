tests:
  - name: two Machines fail alike
    objects:
      - kind: Machine
        metadata:
          name: lab-a-1
          namespace: openshift-machine-api
          creationTimestamp: ago(50m)
          labels: {machine.openshift.io/cluster-api-machineset: lab-a}
        status:
          phase: Failed
          errorMessage: 'error launching instance: InvalidSubnetID.NotFound: The subnet ID ''subnet-0a'' does not exist'
      - kind: Machine
        metadata: {name: lab-b-1, namespace: openshift-machine-api, creationTimestamp: ago(50m)}
        status:
          phase: Failed
          errorMessage: 'error launching instance: InvalidSubnetID.NotFound: The subnet ID ''subnet-0b'' does not exist'
    expect: error
    findings: 1
    cites: [InvalidSubnetID]
    says: [machineset.machine.openshift.io lab-a]
  - name: only an event says why
    objects:
      - {kind: Machine, metadata: {name: lab-a-1, namespace: openshift-machine-api, creationTimestamp: ago(50m)}, status: {phase: Provisioning}}
    events:
      - about: Machine/openshift-machine-api/lab-a-1
        reason: FailedCreate
        message: 'lab-a-1: reconciler failed to Create machine: template not found'
        count: 9
    expect: error
    cites: [template not found]
  - name: pasted
    paste: 'Error Message: error launching instance: InvalidSubnetID.NotFound: The subnet ID ''subnet-0a'' does not exist'
    expect: error
  - name: it was replaced
    objects:
      - kind: Machine
        metadata:
          name: lab-a-1
          namespace: openshift-machine-api
          creationTimestamp: ago(50m)
          labels: {machine.openshift.io/cluster-api-machineset: lab-a}
        status:
          phase: Failed
          errorMessage: 'error launching instance: InvalidSubnetID.NotFound: The subnet ID ''subnet-0a'' does not exist'
      - {kind: MachineSet, metadata: {name: lab-a, namespace: openshift-machine-api}, spec: {replicas: 1}, status: {readyReplicas: 1}}
      - {kind: Machine, metadata: {name: lab-a-2, namespace: openshift-machine-api, labels: {machine.openshift.io/cluster-api-machineset: lab-a}}, status: {phase: Running}}
    expect: recovered
  - name: capacity is another check
    objects:
      - kind: Machine
        metadata: {name: lab-a-1, namespace: openshift-machine-api, creationTimestamp: ago(50m)}
        status:
          phase: Failed
          errorMessage: 'error launching instance: InsufficientInstanceCapacity: We currently do not have sufficient m6i.xlarge capacity in the Availability Zone you requested'
    expect: quiet
  - name: the provider only waits for the instance to boot
    objects:
      - {kind: Machine, metadata: {name: lab-a-1, namespace: openshift-machine-api, creationTimestamp: ago(12m)}, status: {phase: Provisioning}}
    events:
      - {about: Machine/openshift-machine-api/lab-a-1, reason: FailedCreate, message: 'lab-a-1: reconciler failed to Create machine: requeue in: 20s'}
    expect: quiet
  - name: AWS fails on its own side
    paste: |
      Message: error creating EC2 instance: InternalError: An internal error has occurred
    expect: error
  - name: no setting of the MachineSet mends a lack of rights
    objects:
      - kind: Machine
        metadata: {name: lab-a-1, namespace: openshift-machine-api, creationTimestamp: ago(50m)}
        status: {phase: Failed, errorMessage: 'error launching instance: You are not authorized to perform this operation.'}
    expect: error
    says: [the rights that it needs]
    never_says: [providerSpec]
