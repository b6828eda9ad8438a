name: a forgotten cordon keeps the master pool from updating
version: 4.18.1
updating_to: 4.18.3
objects:
  - kind: Node
    metadata:
      name: master-7
      labels: {node-role.kubernetes.io/master: ''}
      annotations:
        machineconfiguration.openshift.io/state: Done
        machineconfiguration.openshift.io/currentConfig: rendered-master-a1
        machineconfiguration.openshift.io/desiredConfig: rendered-master-a1
    spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule, timeAdded: ago(2h)}]}
    status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
  - {kind: MachineConfigPool, metadata: {name: master}, status: {machineCount: 3, updatedMachineCount: 0, unavailableMachineCount: 1}}
  - kind: ClusterOperator
    metadata: {name: machine-config}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(30m)
          message: 'Unable to apply 4.18.3: error during syncRequiredMachineConfigPools: [context deadline exceeded, error required MachineConfigPool master is not ready, retrying.]'
  - kind: ClusterVersion
    metadata: {name: version}
    status:
      conditions:
        - type: Failing
          status: 'True'
          lastTransitionTime: ago(20m)
          reason: ClusterOperatorDegraded
          message: Cluster operator machine-config is degraded
first: node-left-cordoned
culprit: master-7
proof: unschedulable
explains: [mco-required-pool-not-ready, operator-degraded, cvo-waiting-on-operator]
