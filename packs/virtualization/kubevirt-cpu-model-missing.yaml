format: 1
id: kubevirt-cpu-model-missing
title: No node has the CPU model or feature that a virtual machine asks for
severity: error
explanation: >-
  KubeVirt labels each node with the CPU models, features and machine types that it can run, and selects by
  them. A machine that asks for one that no node has, such as a model that is now obsolete, is never scheduled.
remedy: >-
  List what a node offers with `oc get node <node> --show-labels`, and choose one of those in the machine's
  `spec.template.spec.domain`, or as the default in the HyperConverged resource. Do not add the label by hand,
  since the guest would then fail to start.
risk: disruptive
references:
  - kubevirt/kubevirt staging/src/kubevirt.io/api/core/v1/types.go

select:
  - objects: Pod
    let:
      vm: object.metadata.annotations['kubevirt.io/domain']
      label: >-
        object.spec.nodeSelector.filter(key, key.contains('.node.kubevirt.io/') &&
        !objects('Node').exists(it, key in it.metadata.labels))[0]
    when: object.status.phase == 'Pending' && vm != '' && size(objects('Node')) > 0 && label != ''
    evidence:
      - {field: 'object.spec.nodeSelector[label]', label: no node has this label}
      - {field: condition('PodScheduled').message, label: so the pod has no node}

finding:
  refines: true
  subject: Label {{ label }}
  title: Virtual machine {{ namespace }}/{{ vm }} needs {{ label }}, which no node has
  breaks: object

tests:
  - name: the model is newer than the nodes
    objects:
      - &pod
        kind: Pod
        metadata: {name: virt-launcher-db-a, namespace: shop, annotations: {kubevirt.io/domain: db}, ownerReferences: [{apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: db}]}
        spec: {nodeSelector: {kubevirt.io/schedulable: 'true', cpu-model.node.kubevirt.io/Icelake-Server: 'true'}}
        status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', message: "2 node(s) didn't match Pod's node affinity/selector"}]}
      - {kind: Node, metadata: {name: worker-1, labels: {cpu-model.node.kubevirt.io/Broadwell: 'true'}}}
    expect: error
    says: [Icelake-Server]
  - name: one node has it
    objects:
      - *pod
      - {kind: Node, metadata: {name: worker-2, labels: {cpu-model.node.kubevirt.io/Icelake-Server: 'true'}}}
    expect: quiet
