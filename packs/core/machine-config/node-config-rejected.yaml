format: 1
id: node-config-rejected
title: A KubeletConfig or ContainerRuntimeConfig is rejected
severity: warning
layer: services
component: Node / Kubelet
explanation: >-
  The controller makes no MachineConfig of it, so its settings never reach the nodes. A failure that a later
  success follows is harmless.
remedy: Correct it with `oc edit {{ kind }} {{ name }}`.
risk: disruptive
references:
  - openshift/machine-config-operator pkg/controller/kubelet-config/helpers.go
  - openshift/machine-config-operator pkg/controller/container-runtime-config/helpers.go
select:
  - objects: [KubeletConfig, ContainerRuntimeConfig]
    when: >-
      size(object.status.conditions) > 0 &&
      object.status.conditions[size(object.status.conditions) - 1].type == 'Failure'
    evidence:
      - {field: 'object.status.conditions[size(object.status.conditions) - 1].message', label: why it is rejected}
finding:
  title: "{{ kind }} {{ name }} is rejected, so its settings are not applied"

tests:
  - name: it selects no pool
    objects:
      - kind: KubeletConfig
        metadata: {name: max-pods}
        status:
          conditions:
            - type: Failure
              status: 'False'
              lastTransitionTime: ago(40m)
              message: 'Error: could not find any MachineConfigPool set for KubeletConfig'
    expect: warning
    cites: [could not find any]
  - name: it was corrected
    objects:
      - kind: KubeletConfig
        metadata: {name: max-pods}
        status:
          conditions:
            - type: Failure
              status: 'False'
              lastTransitionTime: ago(40m)
              message: 'Error: could not find any MachineConfigPool set for KubeletConfig'
            - {type: Success, status: 'True', lastTransitionTime: ago(40m), message: Success}
    expect: quiet
