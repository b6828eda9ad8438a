format: 1
id: kubevirt-launcher-oom-killed
title: A virtual machine is killed for its launcher's memory
severity: error
explanation: >-
  The launcher pod holds the guest's memory and QEMU's own. When the two pass the pod's limit, or the node runs
  out, the kernel kills QEMU, which is a power cut for the guest. More memory for the guest does not help.
remedy: >-
  Remove the memory limit from the machine, or set it well above the guest's memory. For all machines, raise
  `additionalGuestMemoryOverheadRatio` in KubeVirt's configuration. If there is no limit, lower the node's
  memory overcommit.
risk: disruptive
references:
  - kubevirt/kubevirt staging/src/kubevirt.io/api/core/v1/types.go

select:
  - objects: Pod
    each: containers
    let:
      vm: object.metadata.annotations['kubevirt.io/domain']
    when: vm != '' && container == 'compute' && item.state.terminated.reason == 'OOMKilled'
    evidence:
      - {field: item.state.terminated.reason, label: the kernel killed QEMU}
      - {field: 'object.spec.containers[0].resources.limits.memory', label: the limit for the guest and QEMU together}

finding:
  subject: VirtualMachine {{ namespace }}/{{ vm }}
  title: Virtual machine {{ namespace }}/{{ vm }} was killed because its launcher ran out of memory
  since: item.state.terminated.finishedAt
  breaks: [object, 'VirtualMachineInstance.kubevirt.io {{ namespace }}/{{ vm }}']
  variants:
    - when: age(item.state.terminated.finishedAt) > duration('24h')
      state: recovered

tests:
  - name: the limit is the guest's size
    objects:
      - kind: Pod
        metadata: &launcher {name: virt-launcher-db-a, namespace: shop, annotations: {kubevirt.io/domain: db}}
        spec: {containers: [{name: compute, resources: {limits: {memory: 8Gi}}}]}
        status: {phase: Failed, containerStatuses: [{name: compute, state: {terminated: {reason: OOMKilled, exitCode: 137, finishedAt: ago(20m)}}}]}
    expect: error
    cites: [8Gi]
  - name: the source pod of a finished migration
    objects:
      - {kind: Pod, metadata: *launcher, status: {phase: Succeeded, containerStatuses: [{name: compute, state: {terminated: {reason: Completed, exitCode: 0}}}]}}
    expect: quiet
