name: an edited file stops the worker pool and the update
version: 4.18.1
updating_to: 4.18.3
objects:
  - kind: Node
    metadata:
      name: worker-7
      labels: {node-role.kubernetes.io/worker: ''}
      annotations:
        machineconfiguration.openshift.io/state: Degraded
        machineconfiguration.openshift.io/currentConfig: rendered-worker-a1
        machineconfiguration.openshift.io/desiredConfig: rendered-worker-b2
        machineconfiguration.openshift.io/reason: 'unexpected on-disk state validating against rendered-worker-a1: content mismatch for file "/etc/chrony.conf"'
    status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
  - kind: MachineConfigPool
    metadata: {name: worker}
    status:
      machineCount: 3
      updatedMachineCount: 1
      conditions:
        - type: NodeDegraded
          status: 'True'
          lastTransitionTime: ago(40m)
          message: 'Node worker-7 is reporting: "unexpected on-disk state validating against rendered-worker-a1: content mismatch for file \"/etc/chrony.conf\""'
  - kind: ClusterOperator
    metadata: {name: machine-config}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(30m)
          message: 'Unable to apply 4.18.3: error during syncRequiredMachineConfigPools: [context deadline exceeded, error MachineConfigPool worker is not ready, retrying. Status: (pool degraded: true total: 3, ready 1, updated: 1, unavailable: 1)]'
  - kind: ClusterVersion
    metadata: {name: version}
    status:
      conditions:
        - type: Failing
          status: 'True'
          lastTransitionTime: ago(20m)
          reason: ClusterOperatorDegraded
          message: Cluster operator machine-config is degraded
first: on-disk-drift
culprit: worker-7
proof: content mismatch
explains: [pool-degraded, mco-required-pool-not-ready, operator-degraded, cvo-waiting-on-operator]
