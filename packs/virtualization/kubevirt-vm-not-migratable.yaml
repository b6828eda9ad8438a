format: 1
id: kubevirt-vm-not-migratable
title: A virtual machine must migrate on a drain, and cannot
severity: warning
explanation: >-
  With the eviction strategy LiveMigrate, a virtual machine leaves its node only by live migration. One that has
  a ReadWriteOnce disk, a host device or a bridge on the pod network cannot migrate, so it blocks every drain of
  its node, and with that an update. It runs well until then.
remedy: >-
  To let the drain go on, agree on a downtime with the machine's owner, and restart it with `virtctl -n
  {{ namespace }} restart {{ vm }}`. For the future, change what the message names, such as by copying a disk to
  ReadWriteMany storage. Or set its `evictionStrategy` to `LiveMigrateIfPossible`, with which every drain shuts
  it down unasked. Do not force the drain, which cuts the guest's power.
risk: disruptive
references:
  - kubevirt/kubevirt pkg/virt-api/webhooks/validating-webhook/admitters/pod-eviction-admitter.go
  - kubevirt/kubevirt pkg/virt-handler/vm.go
  - openshift/runbooks alerts/openshift-virtualization-operator/VMCannotBeEvicted.md

select:
  - objects: VirtualMachineInstance.kubevirt.io
    let:
      vm: name
      said: condition('LiveMigratable')
      host: get('Node', object.status.nodeName)
      pool: >-
        host.metadata.annotations['machineconfiguration.openshift.io/desiredDrain'].extract('^drain-rendered-(.+)-[0-9a-f]+$')
      launcher: objects('Pod', namespace).filter(it, it.metadata.annotations['kubevirt.io/domain'] == name && it.status.phase == 'Running')[0]
    when: >-
      said.status == 'False' && object.status.phase == 'Running' && !cluster.singleNode &&
      firstOf(object.spec.evictionStrategy, objects('KubeVirt.kubevirt.io')[0].spec.configuration.evictionStrategy) == 'LiveMigrate'
    evidence:
      - {field: said.message, label: why it cannot migrate}
      - {field: object.spec.evictionStrategy, label: it may leave only by migrating}
      - {field: host.spec.unschedulable, label: its node is being drained}
    finding:
      subject: Virtual machines with {{ said.reason }}
      title: Virtual machine {{ namespace }}/{{ vm }} cannot migrate, and will block a drain of its node
      variants:
        - when: host.spec.unschedulable
          subject: VirtualMachineInstance {{ namespace }}/{{ vm }}
          title: Virtual machine {{ namespace }}/{{ vm }} cannot migrate, and blocks the drain of {{ object.status.nodeName }}
          severity: error
          layer: nodes
          breaks: ['Pod {{ namespace }}/{{ launcher.metadata.name }}', 'pool {{ pool }}']
  - messages:
      - VMI (?<vm>\S+) is configured with an eviction strategy but is not live-migratable
      - cannot migrate VMI:? (?:PVC \S+ is not shared|which does not use masquerade|with non-shared HostDisk).*
    channels: [logs]
    # Where the machine itself was collected, its own condition is the better witness.
    when: size(objects('VirtualMachineInstance.kubevirt.io')) == 0
    evidence:
      - label: it cannot migrate
    finding:
      title: "{{ vm == '' ? 'A virtual machine' : 'Virtual machine ' + vm }} cannot migrate, so its node cannot be drained"
      variants:
        - when: message.contains('evict')
          severity: error
          layer: nodes

tests:
  - name: a ReadWriteOnce disk holds up a drain
    objects:
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachineInstance
        metadata: {name: db, namespace: shop}
        spec: {evictionStrategy: LiveMigrate}
        status: &pinned
          phase: Running
          nodeName: worker-1
          conditions: [{type: LiveMigratable, status: 'False', reason: DisksNotLiveMigratable, message: 'cannot migrate VMI: PVC disk is not shared, live migration requires that all PVCs must be shared (using ReadWriteMany access mode)'}]
      - {kind: Node, metadata: {name: worker-1, annotations: {machineconfiguration.openshift.io/desiredDrain: drain-rendered-worker-1a}}, spec: {unschedulable: true}}
      - {kind: Node, metadata: {name: worker-2}}
      - {kind: Pod, metadata: {name: virt-launcher-db-a, namespace: shop, annotations: {kubevirt.io/domain: db}}, status: {phase: Running}}
    expect: error
    says: [blocks the drain of worker-1, virtctl -n shop restart db]
  - name: the strategy is the cluster's default, and nothing is drained yet
    objects:
      - {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, metadata: {name: db, namespace: shop}, status: *pinned}
      - {apiVersion: kubevirt.io/v1, kind: KubeVirt, metadata: {name: kubevirt, namespace: openshift-cnv}, spec: {configuration: {evictionStrategy: LiveMigrate}}}
    expect: warning
  - name: a pasted drain
    paste: 'error when evicting pods/"virt-launcher-db-a" -n "shop": admission webhook "virt-launcher-eviction-interceptor.kubevirt.io" denied the request: VMI db is configured with an eviction strategy but is not live-migratable'
    expect: error
  - name: it may be shut down instead
    objects:
      - {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, metadata: {name: db, namespace: shop}, spec: {evictionStrategy: LiveMigrateIfPossible}, status: *pinned}
    expect: quiet
