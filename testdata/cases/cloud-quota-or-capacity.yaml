tests:
  - name: AWS has no capacity
    objects:
      - kind: Machine
        metadata: {name: lab-a-1, namespace: openshift-machine-api, creationTimestamp: ago(50m)}
        status:
          phase: Provisioning
          providerStatus:
            conditions:
              - type: MachineCreation
                status: 'False'
                reason: MachineCreationFailed
                message: 'error launching instance: InsufficientInstanceCapacity: We currently do not have sufficient m6i.xlarge capacity in the Availability Zone you requested'
    expect: error
    subject: Machine lab-a-1
    cites: [InsufficientInstanceCapacity]
  - name: a GCP quota
    objects:
      - kind: Machine
        metadata: {name: lab-a-1, namespace: openshift-machine-api, creationTimestamp: ago(50m)}
        status:
          phase: Failed
          errorMessage: 'error launching instance: googleapi: Error 403: Quota ''CPUS'' exceeded. Limit: 24.0 in region us-east1.'
    expect: error
  - name: an Azure quota, pasted
    paste: 'Code="OperationNotAllowed" Message="Operation could not be completed as it results in exceeding approved standardDSv3Family Cores quota."'
    expect: error
  - name: the first retries
    objects:
      - kind: Machine
        metadata: {name: lab-a-1, namespace: openshift-machine-api, creationTimestamp: ago(3m)}
        status:
          phase: Provisioning
          providerStatus:
            conditions:
              - type: MachineCreation
                status: 'False'
                reason: MachineCreationFailed
                message: 'error launching instance: InsufficientInstanceCapacity: We currently do not have sufficient m6i.xlarge capacity in the Availability Zone you requested'
    expect: info
  - name: a retry succeeded
    objects:
      - kind: Machine
        metadata: {name: lab-a-1, namespace: openshift-machine-api, creationTimestamp: ago(50m)}
        status:
          phase: Running
          providerStatus:
            conditions:
              - type: MachineCreation
                status: 'False'
                reason: MachineCreationFailed
                message: 'error launching instance: InsufficientInstanceCapacity: We currently do not have sufficient m6i.xlarge capacity in the Availability Zone you requested'
    expect: quiet
  - name: AWS has no address left, and the provider drops the code
    paste: |
      Error Message: error launching instance: There are not enough free addresses in subnet 'subnet-0a' to satisfy the requested number of instances.
    expect: error
  - name: the GCP provider's own check
    paste: |
      Error Message: Quota exceeded. Metric: NVIDIA_T4_GPUS. Usage: 4. Limit: 4.
    expect: error
  - name: the installer has no Machine to delete
    paste: |
      level=fatal msg=failed to generate asset "Platform Quota Check": error(MissingQuota): compute.googleapis.com/cpus is not available in us-east1
    expect: error
    says: ['install again']
    never_says: ['Delete']
