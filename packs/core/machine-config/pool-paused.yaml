format: 1
id: pool-paused
title: A machine config pool is paused
severity: warning
layer: services
component: Machine Config Operator
explanation: >-
  The nodes of a paused pool keep their old operating system and configuration, and before 4.13 they
  miss the rotation of the kubelet's CA. That is intended in a canary update. It is a warning during
  an update or when a configuration is held back, and an error when the master pool holds an update.
remedy: >-
  When its nodes may reboot into every change that has waited: `oc patch machineconfigpool {{ pool }} --type merge
  -p '{"spec":{"paused":false}}'`
risk: disruptive
references:
  - openshift/machine-config-operator pkg/operator/sync.go
  - openshift/machine-config-operator pkg/daemon/certificate_writer.go
  - openshift/runbooks alerts/machine-config-operator/MachineConfigControllerPausedPoolKubeletCA.md
select:
  - objects: MachineConfigPool
    when: object.spec.paused && object.status.machineCount > 0
    let:
      pool: name
      nodes: "object.status.machineCount == 1 ? '1 node' : string(object.status.machineCount) + ' nodes'"
      behind: object.status.updatedMachineCount < object.status.machineCount
      updating: cluster.updating || cluster.installing
    evidence:
      - {field: object.spec.paused, label: '{{ nodes }} will not be updated'}
      - field: 'behind ? object.status.updatedMachineCount : null'
        label: of {{ nodes }} have the new configuration
      - field: "updating ? get('ClusterVersion', 'version').status.history[0].state : null"
        label: the update is under way
    finding:
      variants:
        # The machine-config operator waits for the masters, and for no other pool.
        - when: pool == 'master' && behind && updating
          severity: error
        - when: pool == 'master' && behind
          breaks: object
        - when: updating
          title: MachineConfigPool {{ pool }} is paused during the update to {{ cluster.target }}
        - when: behind
          title: MachineConfigPool {{ pool }} is paused, and holds back a new configuration
        - when: '!behind && !updating'
          severity: info
  - messages: '(?:MachineConfigPool|Machine config pool) [''"]?(?<pool>[a-z0-9.-]+)[''"]? (?:is|was) paused'
    channels: statuses
    count: 1
    when: size(objects('MachineConfigPool')) == 0
    evidence:
      - label: paused
    finding:
      concerns: pool {{ pool }}
      breaks: pool {{ pool }}
finding:
  subject: MachineConfigPool {{ pool }}
  title: MachineConfigPool {{ pool }} is paused
tests:
  - name: workers are paused in an update
    version: 4.14.3
    updating_to: 4.15.2
    objects:
      - {kind: MachineConfigPool, metadata: {name: worker}, spec: {paused: true}, status: {machineCount: 3, updatedMachineCount: 3}}
    expect: warning
    cites: ['paused: true']
    says: [during the update to 4.15.2]
  - name: paused masters hold an update
    version: 4.14.3
    updating_to: 4.15.2
    objects:
      - {kind: MachineConfigPool, metadata: {name: master}, spec: {paused: true}, status: {machineCount: 3, updatedMachineCount: 0}}
    expect: error
  - name: a configuration is held back
    objects:
      - {kind: MachineConfigPool, metadata: {name: worker}, spec: {paused: true}, status: {machineCount: 3, updatedMachineCount: 0}}
    expect: warning
  - name: nothing waits
    objects:
      - {kind: MachineConfigPool, metadata: {name: worker}, spec: {paused: true}, status: {machineCount: 3, updatedMachineCount: 3}}
    expect: info
  - name: pasted
    paste: 'error during syncRequiredMachineConfigPools: Required MachineConfigPool ''master'' is paused and can not sync until it is unpaused'
    expect: warning
  - name: it is not paused
    version: 4.14.3
    updating_to: 4.15.2
    objects:
      - {kind: MachineConfigPool, metadata: {name: worker}, spec: {paused: false}, status: {machineCount: 3, updatedMachineCount: 0}}
    expect: quiet
