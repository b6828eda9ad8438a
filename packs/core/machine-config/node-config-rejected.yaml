format: 1
id: node-config-rejected
title: A KubeletConfig or ContainerRuntimeConfig is rejected
severity: warning
layer: services
component: Node / Kubelet
explanation: >-
  The controller makes no MachineConfig of it, so its settings never reach the nodes. A failure that a later
  success follows is harmless.
remedy: >-
  Correct the setting that it objects to with `oc edit {{ kind }} {{ name }}`. The pool's nodes reboot once it is
  accepted.
risk: disruptive
references:
  - openshift/machine-config-operator pkg/controller/kubelet-config/helpers.go
  - openshift/machine-config-operator pkg/controller/container-runtime-config/helpers.go
select:
  - objects: [KubeletConfig, ContainerRuntimeConfig]
    let:
      newest: 'size(object.status.conditions) > 0 ? object.status.conditions[size(object.status.conditions) - 1] : null'
    when: newest.type == 'Failure' || (newest.type == 'Accepted' && newest.status == 'False')
    evidence:
      - {field: newest.message, label: why it is rejected}
finding:
  title: "{{ kind }} {{ name }} is rejected, so its settings are not applied"
  variants:
    - when: newest.message.contains('could not find any MachineConfigPool')
      remedy: >-
        Its machineConfigPoolSelector matches no pool. Choose a label from `oc get machineconfigpools
        --show-labels`, and set it with `oc edit {{ kind }} {{ name }}`. The pool's nodes then reboot.
      risk: disruptive
    - when: kind == 'ContainerRuntimeConfig'
      component: Node / CRI-O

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
  - name: the newest releases say Accepted
    objects:
      - {kind: KubeletConfig, metadata: {name: pods}, status: {conditions: [{type: Accepted, status: 'False', message: 'Error: could not find any MachineConfigPool set for KubeletConfig'}]}}
    expect: warning
    says: [matches no pool]
