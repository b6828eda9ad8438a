format: 1
id: controller-version-mismatch
title: A machine config was made by the previous release
severity: error
layer: services
component: Machine Config Operator
explanation: >-
  The update waits until the new controller has made every generated MachineConfig again. One whose
  KubeletConfig or ContainerRuntimeConfig is gone is never made again. When the message names a rendered
  configuration, it only echoes a pool that has not finished. It is normal early in the operator's update.
remedy: >-
  Delete the MachineConfig only if no KubeletConfig or ContainerRuntimeConfig makes it any more, its settings are
  unwanted or in another, and the pool's nodes may reboot. `oc get machineconfig {{ config }} -o yaml` shows its
  owner. Save that output, then run `oc delete machineconfig {{ config }}`.
risk: destructive
references:
  - openshift/machine-config-operator pkg/operator/status.go
select:
  - messages: 'controller version mismatch for (?<config>[a-z0-9.-]+) expected \w+ has \w+'
    channels: statuses
    when: "kind != 'ClusterVersion' && !config.startsWith('rendered-')"
    let:
      pool: firstOf(message.extract(r'[Pp]ool (\S+) has not progressed'), 'master')
      owners: get('MachineConfig', config).metadata.ownerReferences
    evidence:
      - label: the old controller made it
finding:
  subject: MachineConfig {{ config }}
  title: MachineConfig {{ config }} is left over from the previous release, and holds the update
  grace: 10m
  breaks: ["pool {{ pool }}", operator machine-config]
  variants:
    - when: config.matches('^0[01]-') || owners.exists(it, it.kind == 'ControllerConfig')
      title: The controller has not made MachineConfig {{ config }} again for the new release
      suspects: Deployment openshift-machine-config-operator/machine-config-controller
      remedy: >-
        Do not delete it: the controller makes it from the release's own templates. Read why it has not with `oc -n
        openshift-machine-config-operator logs deployment/machine-config-controller -c machine-config-controller`.
      risk: read-only

tests:
  - name: a generated config is orphaned
    objects:
      - kind: ClusterOperator
        metadata: {name: machine-config}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(30m)
              message: 'Unable to apply 4.15.2: error during syncRequiredMachineConfigPools: [context deadline exceeded, pool master has not progressed to latest configuration: controller version mismatch for 99-master-generated-kubelet-1 expected b2 has a1: all 3 nodes are at latest configuration, retrying]'
    expect: error
    says: [oc delete machineconfig 99-master-generated-kubelet-1]
  - name: the update has just reached the operator
    objects:
      - kind: ClusterOperator
        metadata: {name: machine-config}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(2m)
              message: 'Unable to apply 4.15.2: error during syncRequiredMachineConfigPools: [context deadline exceeded, pool master has not progressed to latest configuration: controller version mismatch for 99-master-generated-registries expected b2 has a1: all 3 nodes are at latest configuration, retrying]'
    expect: info
  - name: the pool has only not finished
    objects:
      - kind: ClusterOperator
        metadata: {name: machine-config}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(30m)
              message: 'Unable to apply 4.15.2: error during syncRequiredMachineConfigPools: [context deadline exceeded, pool master has not progressed to latest configuration: controller version mismatch for rendered-master-a1 expected b2 has a1: all 3 nodes are at latest configuration, retrying]'
    expect: quiet
  - name: the release's own config is behind
    paste: |
      pool master has not progressed to latest configuration: controller version mismatch for 01-master-kubelet expected b2 has a1, retrying
    expect: error
    never_says: ['oc delete']
  - name: its owner shows that the controller makes it
    objects:
      - {kind: MachineConfig, metadata: {name: 97-master-base, ownerReferences: [{kind: ControllerConfig, name: machine-config-controller}]}}
      - kind: ClusterOperator
        metadata: {name: machine-config}
        status: {conditions: [{type: Degraded, status: 'True', lastTransitionTime: ago(30m), message: controller version mismatch for 97-master-base expected b2 has a1}]}
    expect: error
    never_says: [oc delete]
