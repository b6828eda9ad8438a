format: 1
id: render-failed
title: A pool's machine configs cannot be merged
severity: error
layer: services
component: Machine Config Operator
explanation: >-
  One of the pool's MachineConfigs is invalid or missing, so the pool gets no new configuration and an update
  stops there. A conflict with another writer is retried, and is harmless.
remedy: >-
  Correct the MachineConfig at fault, but never a rendered one. If the message does not name it, it is probably the
  newest in `oc get machineconfigs --sort-by=.metadata.creationTimestamp`. The pool's nodes then reboot.
risk: disruptive
references:
  - openshift/machine-config-operator pkg/controller/render/render_controller.go
select:
  - messages: 'Failed to render configuration for pool (?<pool>[a-z0-9.-]+): (?<why>[^\n]+)'
    channels: statuses
    keyed_by: pool
    unless: the object has been modified
    evidence:
      - {capture: why, label: why it cannot be rendered}
finding:
  subject: MachineConfigPool {{ pool }}
  title: The configuration of MachineConfigPool {{ pool }} cannot be rendered
  breaks: "pool {{ pool }}"

tests:
  - name: a MachineConfig is invalid
    objects:
      - kind: MachineConfigPool
        metadata: {name: worker}
        status:
          machineCount: 3
          updatedMachineCount: 3
          conditions:
            - type: RenderDegraded
              status: 'True'
              lastTransitionTime: ago(40m)
              message: 'Failed to render configuration for pool worker: parsing Ignition config failed: unknown version. Supported spec versions: 2.2, 3.0, 3.1, 3.2'
    expect: error
    subject: MachineConfigPool worker
    cites: [unknown version]
  - name: a conflict
    objects:
      - kind: MachineConfigPool
        metadata: {name: worker}
        status:
          machineCount: 3
          updatedMachineCount: 3
          conditions:
            - type: RenderDegraded
              status: 'True'
              lastTransitionTime: ago(40m)
              message: 'Failed to render configuration for pool worker: Operation cannot be fulfilled: the object has been modified'
    expect: quiet
