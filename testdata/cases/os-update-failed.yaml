tests:
  - name: a layered package conflicts
    objects:
      - kind: Node
        metadata:
          name: worker-1
          labels: {node-role.kubernetes.io/worker: ''}
          annotations:
            machineconfiguration.openshift.io/state: Degraded
            machineconfiguration.openshift.io/currentConfig: rendered-worker-a1
            machineconfiguration.openshift.io/desiredConfig: rendered-worker-b2
            machineconfiguration.openshift.io/reason: 'failed to update OS to quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:b2 : error running rpm-ostree rebase: error: Could not depsolve transaction; 1 problem detected'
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
              message: 'Node worker-1 is reporting: "failed to update OS to quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:b2 : error running rpm-ostree rebase: error: Could not depsolve transaction; 1 problem detected"'
    expect: error
    findings: 1
    cites: [depsolve]
  - name: the reason is the last line of rpm-ostree's output
    objects:
      - kind: Node
        metadata:
          name: worker-1
          annotations:
            machineconfiguration.openshift.io/state: Degraded
            machineconfiguration.openshift.io/currentConfig: rendered-worker-a1
            machineconfiguration.openshift.io/desiredConfig: rendered-worker-b2
            machineconfiguration.openshift.io/reason: "failed to update OS to quay.io/a@sha256:b2 : error running rpm-ostree rebase: 1 problem detected:\n Problem: package a requires b\n  - nothing provides libc.so.9 needed by b\n: exit status 1"
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
    expect: error
    cites: [nothing provides]
    says: ['worker-1: nothing provides libc.so.9 needed by b']
  - name: a retry worked
    objects:
      - kind: Node
        metadata:
          name: worker-1
          labels: {node-role.kubernetes.io/worker: ''}
          annotations:
            machineconfiguration.openshift.io/state: Done
            machineconfiguration.openshift.io/currentConfig: rendered-worker-a1
            machineconfiguration.openshift.io/desiredConfig: rendered-worker-a1
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
      - kind: Pod
        metadata: {name: machine-config-daemon-q2w4x, namespace: openshift-machine-config-operator}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
    logs:
      - container: openshift-machine-config-operator/machine-config-daemon-q2w4x/machine-config-daemon
        lines:
          - 'failed to update OS to quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:b2 : error running rpm-ostree rebase: error: Could not depsolve transaction; 1 problem detected'
        repeat: 1
    expect: quiet
  - name: a package cannot be layered
    paste: |
      I0617 20:54:36.370100 2363 update.go:439] Rolling back applied changes to OS due to error: error running rpm-ostree update --install usbguard: error: Packages not found: usbguard
    expect: error
    cites: [Packages not found]
  - name: the wording of 4.6
    paste: |
      Marking Degraded due to: failed to execute rpm-ostree ["update" "--install" "usbguard"] : exit status 1
    expect: error
  - name: the image was already on the node
    paste: 'Marking Degraded due to: "failed to update OS from local storage: quay.io/example/os@sha256:aa: error running rpm-ostree rebase: exit status 1"'
    expect: error
  - name: the daemon is still within its retries
    logs:
      - container: openshift-machine-config-operator/machine-config-daemon-q2w4x/machine-config-daemon
        lines: ['Failed to update OS to quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:b2 (will retry): error running rpm-ostree rebase: dial tcp: i/o timeout']
        repeat: 4
        from: 3m
    expect: quiet
