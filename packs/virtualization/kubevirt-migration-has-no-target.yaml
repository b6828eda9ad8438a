format: 1
id: kubevirt-migration-has-no-target
title: A live migration finds no place for its target pod
severity: error
explanation: >-
  A migration first starts a second launcher pod, as large as the first, on a node with a compatible CPU.
  Without room for it there, or in the namespace's quota, the migration waits, is given up and tried again, and
  the drain never ends.
remedy: >-
  See what each node lacks with `oc -n {{ namespace }} describe pods -l kubevirt.io/migrationJobUID`, and make
  room on one that the machine may use, or uncordon one.
risk: disruptive
references:
  - kubevirt/kubevirt pkg/virt-controller/watch/migration/migration.go
  - https://github.com/harvester/harvester/issues/3015

select:
  - objects: Pod
    let:
      vm: object.metadata.annotations['kubevirt.io/domain']
      said: condition('PodScheduled')
    when: object.status.phase == 'Pending' && 'kubevirt.io/migrationJobUID' in object.metadata.labels && said.status == 'False'
    evidence:
      - {field: said.message, label: no node takes the target pod}
    finding:
      since: said.lastTransitionTime
      grace: 2m
      breaks: "VirtualMachineInstance.kubevirt.io {{ namespace }}/{{ vm }}"
      suspects: [object, capacity]
  - objects: VirtualMachineInstanceMigration.kubevirt.io
    let:
      vm: object.spec.vmiName
      said: condition('migrationRejectedByResourceQuota')
    when: said.status == 'True' && !(object.status.phase in ['Succeeded', 'Failed'])
    evidence:
      - {field: said.type, label: the quota has no room for a second pod}
    finding:
      title: A quota in {{ namespace }} has no room for the migration of virtual machine {{ vm }}
      remedy: >-
        Raise the quota in `oc -n {{ namespace }} describe quota` by the size of the machine's launcher pod, for
        the time of the migration.
      risk: disruptive
  - messages:
      - Migration target pod for VMI \[[^/]+/(?<vm>[^\]]+)\] is currently unschedulable
      - 'Migration cannot proceed since no node is suitable to run the required CPU model.*'
    channels: [events]
    window: 10m
    when: object.status.phase != 'Succeeded'
    evidence:
      - label: the target pod has no node

finding:
  subject: The migration of {{ namespace }}/{{ vm }}
  title: "{{ firstOf(vm, name) == '' ? 'A virtual machine' : 'Virtual machine ' + firstOf(vm, name) }} has no node to migrate to"
  breaks: object
  suspects: capacity
  variants:
    - when: message.contains('CPU model')
      title: "No other node has the CPU model of {{ name == '' ? 'a virtual machine' : 'virtual machine ' + name }}, so it cannot migrate"
      remedy: >-
        Set `spec.defaultCPUModel` in the HyperConverged resource to a model that all nodes have, and restart
        the machine at an agreed time. Until then it can move only to a node with the CPU on which it started.
      risk: disruptive
      suspects: []

tests:
  - name: no node has the memory
    objects:
      - kind: Pod
        metadata: {name: virt-launcher-db-b, namespace: shop, labels: {kubevirt.io/migrationJobUID: 1a}, annotations: {kubevirt.io/domain: db}}
        status: &pending {phase: Pending, conditions: [{type: PodScheduled, status: 'False', lastTransitionTime: ago(4m), message: '0/3 nodes are available: 2 Insufficient memory.'}]}
    expect: error
    says: [db has no node to migrate to]
  - name: the quota is used up
    objects:
      - {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstanceMigration, metadata: {name: move, namespace: shop}, spec: {vmiName: db}, status: {phase: Pending, conditions: [{type: migrationRejectedByResourceQuota, status: 'True'}]}}
    expect: error
    says: [describe quota]
  - name: no node has the CPU
    events:
      - {about: VirtualMachineInstance.kubevirt.io/shop/db, reason: NoSuitableNodesForHostModelMigration, count: 9, message: 'Migration cannot proceed since no node is suitable to run the required CPU model / required features: map[]'}
    expect: warning
    says: [defaultCPUModel]
  - name: a machine's first pod is no migration
    objects:
      - {kind: Pod, metadata: {name: virt-launcher-db-a, namespace: shop, labels: {kubevirt.io: virt-launcher}}, status: *pending}
    expect: quiet
