tests:
  - name: the lowest run level holds it
    objects:
      - &updating
        kind: ClusterVersion
        metadata: {name: version}
        status:
          history: [{state: Partial, version: 4.14.9, startedTime: ago(3h)}, {state: Completed, version: 4.14.3}]
          conditions: [{type: Progressing, status: "True", message: "Working towards 4.14.9: 200 of 860 done"}]
      - {kind: ClusterOperator, metadata: {name: etcd}, status: {versions: [{name: operator, version: 4.14.9}], conditions: [{type: Progressing, status: "False", lastTransitionTime: ago(2h)}]}}
      - &held {kind: ClusterOperator, metadata: {name: machine-api}, status: {versions: [{name: operator, version: 4.14.3}]}}
      - {kind: ClusterOperator, metadata: {name: dns}, status: {versions: [{name: operator, version: 4.14.3}]}}
    expect: error
    says: ["for 120m, waiting on machine-api"]
    cites: [4.14.3]
  - name: slow but advancing
    objects:
      - *updating
      - {kind: ClusterOperator, metadata: {name: etcd}, status: {versions: [{name: operator, version: 4.14.9}], conditions: [{type: Progressing, status: "False", lastTransitionTime: ago(9m)}]}}
      - *held
    expect: quiet
  - name: a pool whose nodes no longer reboot
    objects:
      - &pool {kind: MachineConfigPool, metadata: {name: worker}, status: {machineCount: 6, updatedMachineCount: 2, conditions: [{type: Updating, status: "True", lastTransitionTime: ago(5h)}]}}
      - {kind: Node, metadata: {name: worker-0}, status: {conditions: [{type: Ready, status: "True", lastTransitionTime: ago(4h)}]}}
    expect: warning
    says: [2 of 6]
  - name: a large pool that is still rebooting
    objects:
      - *pool
      - {kind: Node, metadata: {name: worker-0}, status: {conditions: [{type: Ready, status: "True", lastTransitionTime: ago(6m)}]}}
    expect: quiet
  - name: a row of oc get clusterversion
    paste: |
      version   4.16.9   True   True   26h   Working towards 4.17.2: 96 of 744 done (12% complete)
    expect: warning
    says: [has run for 26h]
  - name: a row of a young update
    paste: |
      $ oc get clusterversion
      version   4.16.9   True   True   2h6m   Working towards 4.17.2: 700 of 744 done (94% complete)
    expect: quiet
