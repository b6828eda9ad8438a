tests:
  - name: it was deleted in the cloud
    objects:
      - kind: Machine
        metadata: {name: lab-a-1, namespace: openshift-machine-api, creationTimestamp: ago(50m)}
        status: {phase: Failed, errorMessage: 'Can''t find created instance.', nodeRef: {name: worker-1}}
    expect: error
    says: [delete machine.machine.openshift.io lab-a-1]
  - name: its Machine is being deleted
    objects:
      - kind: Machine
        metadata: {name: lab-a-1, namespace: openshift-machine-api, creationTimestamp: ago(50m), deletionTimestamp: ago(1m)}
        status: {phase: Failed, errorMessage: 'Can''t find created instance.'}
    expect: quiet
  - name: two masters are lost
    objects:
      - kind: Machine
        metadata: {name: master-0, namespace: openshift-machine-api, labels: {machine.openshift.io/cluster-api-machine-role: master}}
        status: {phase: Failed, errorMessage: Instance not found on provider}
      - kind: Machine
        metadata: {name: master-1, namespace: openshift-machine-api, labels: {machine.openshift.io/cluster-api-machine-role: master}}
        status: {phase: Failed, errorMessage: Instance not found on provider}
    expect: error
    says: [Quorum is lost, disaster recovery]
    never_says: [delete machine]
  - name: a master and two workers are lost
    objects:
      - kind: Machine
        metadata: {name: master-0, namespace: openshift-machine-api, labels: {machine.openshift.io/cluster-api-machine-role: master}}
        status: {phase: Failed, errorMessage: Instance not found on provider}
      - kind: Machine
        metadata: {name: master-1, namespace: openshift-machine-api, labels: {machine.openshift.io/cluster-api-machine-role: master}}
        status: {phase: Running}
      - kind: Machine
        metadata: {name: master-2, namespace: openshift-machine-api, labels: {machine.openshift.io/cluster-api-machine-role: master}}
        status: {phase: Running}
      - kind: Machine
        metadata: {name: lab-a-1, namespace: openshift-machine-api, labels: {machine.openshift.io/cluster-api-machine-role: worker}}
        status: {phase: Failed, errorMessage: Instance not found on provider}
      - kind: Machine
        metadata: {name: lab-a-2, namespace: openshift-machine-api, labels: {machine.openshift.io/cluster-api-machine-role: worker}}
        status: {phase: Failed, errorMessage: Instance not found on provider}
    expect: error
    findings: 2
    says: [an etcd backup, 'delete machine.machine.openshift.io master-0`', 'delete machine.machine.openshift.io lab-a-1`']
    never_says: [disaster recovery]
