name: a user's disruption budget stops the worker pool and the update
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
        machineconfiguration.openshift.io/reason: 'failed to drain node: worker-7 after 1 hour. Please see machine-config-controller logs for more information'
    spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule, timeAdded: ago(2h)}]}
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
          message: 'Node worker-7 is reporting: "failed to drain node: worker-7 after 1 hour. Please see machine-config-controller logs for more information"'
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
  - kind: Pod
    metadata: {name: db-0, namespace: shop, labels: {app: db}}
    spec: {nodeName: worker-7}
    status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
  - kind: PodDisruptionBudget
    metadata: {name: db, namespace: shop}
    spec: {selector: {matchLabels: {app: db}}, minAvailable: 1}
    status: {disruptionsAllowed: 0, currentHealthy: 1, expectedPods: 1}
logs:
  - container: openshift-machine-config-operator/machine-config-controller-6b8d9c7f5d-q2w4x/machine-config-controller
    lines:
      - 'E0101 00:00:00.000000 1 drain_controller.go:144] error when evicting pods/"db-0" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod''s disruption budget.'
    repeat: 100
    from: 100m
first: drain-blocked-by-pdb
culprit: shop/db
proof: disruption budget
explains: [drain-failed, pool-degraded, mco-required-pool-not-ready, operator-degraded, cvo-waiting-on-operator]
