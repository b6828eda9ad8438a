name: the mirror lacks the new operating system image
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
        machineconfiguration.openshift.io/reason: 'failed to update OS to quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:b2: error running rpm-ostree rebase: initializing source docker://quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:b2: (Mirrors also failed: [mirror.example.com:5000/ocp/release@sha256:b2: manifest unknown]): quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:b2: pinging container registry quay.io: Get "https://quay.io/v2/": dial tcp 192.0.2.9:443: i/o timeout'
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
          message: 'Node worker-7 is reporting: "failed to update OS to quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:b2: error running rpm-ostree rebase: initializing source docker://quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:b2: (Mirrors also failed: [mirror.example.com:5000/ocp/release@sha256:b2: manifest unknown]): quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:b2: pinging container registry quay.io: Get \"https://quay.io/v2/\": dial tcp 192.0.2.9:443: i/o timeout"'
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
first: mirror-failed
culprit: worker-7
proof: Mirrors also failed
explains: [os-update-failed, pool-degraded, mco-required-pool-not-ready, operator-degraded, cvo-waiting-on-operator]
