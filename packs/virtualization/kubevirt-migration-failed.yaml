format: 1
id: kubevirt-migration-failed
title: A virtual machine's live migration fails
severity: error
explanation: >-
  The machine goes on running where it is, but its node cannot be drained and it keeps its old launcher after an
  update. The usual reasons are a target whose CPU lacks a feature, a guest that changes its memory faster than
  the network copies it, and a migration network that does not connect the nodes. One failure is harmless if a
  later try succeeds.
remedy: >-
  Read the `virt-handler` logs of both nodes and the target's launcher, which `oc -n {{ namespace }} get pods -l
  vm.kubevirt.io/name={{ vm }} -o wide` lists. Leave the source pod alone, since the guest runs in it.
risk: read-only
references:
  - kubevirt/kubevirt staging/src/kubevirt.io/api/core/v1/types.go
  - kubevirt/kubevirt pkg/virt-launcher/virtwrap/live-migration-source.go
  - https://github.com/kubevirt/kubevirt/issues/12519

select:
  # A machine records only its latest migration, so a later success ends the finding.
  - objects: VirtualMachineInstance.kubevirt.io
    let:
      vm: name
      state: object.status.migrationState
      why: state.failureReason
      host: get('Node', state.sourceNode)
      pool: >-
        host.metadata.annotations['machineconfiguration.openshift.io/desiredDrain'].extract('^drain-rendered-(.+)-[0-9a-f]+$')
    when: state.failed && object.status.phase == 'Running' && !state.abortRequested
    evidence:
      - {field: why, label: why it failed}
      - {field: state.failed, label: its latest migration failed}
  - objects: VirtualMachineInstanceMigration.kubevirt.io
    let:
      vm: object.spec.vmiName
      state: object.status.migrationState
      why: state.failureReason
      machine: get('VirtualMachineInstance.kubevirt.io', namespace, vm)
    when: >-
      object.status.phase == 'Failed' && why != '' && !state.abortRequested &&
      !isAbsent('VirtualMachineInstance.kubevirt.io', namespace, vm) &&
      !(machine.metadata.creationTimestamp > object.metadata.creationTimestamp) &&
      (!has(machine.status.migrationState) || machine.status.migrationState.failed) &&
      !objects('VirtualMachineInstanceMigration.kubevirt.io', namespace).exists(it,
      it.spec.vmiName == vm && it.status.phase == 'Succeeded' && it.metadata.creationTimestamp > object.metadata.creationTimestamp)
    evidence:
      - {field: why, label: why it failed}
  - messages:
      - (?<why>guest CPU doesn't match specification[^'"]*)
      - '(?<why>(?:Live migration|Aborting migration:) (?:stuck for|is not completed after|not completed after) \d+ seconds)'
      - 'Live migration failed\b.*?(?<why>virError\(.*)'
    channels: [logs, events]
    keyed_by: []
    count: 1
    window: 30m
    recovered_by: Live migration succeeded
    let:
      vm: "kind == 'Pod' ? firstOf(object.metadata.annotations['kubevirt.io/domain'], message.extract('\"name\":\"([^\"]+)')) : name"
    when: >-
      message.matches('(?i)migrat') &&
      !objects('VirtualMachineInstance.kubevirt.io').exists(it, it.metadata.name == vm && it.status.migrationState.completed && !it.status.migrationState.failed)
    evidence:
      - {capture: why, label: why it failed}

finding:
  subject: The migration of {{ namespace }}/{{ vm }}
  title: "{{ vm == '' ? 'A virtual machine' : 'Virtual machine ' + vm }} fails to migrate: {{ gist(why) ?? 'no reason is recorded' }}"
  notes: It was to move from {{ state.sourceNode }} to {{ state.targetNode }}.
  breaks: [object, 'Pod {{ namespace }}/{{ state.sourcePod }}']
  suspects: ['node {{ state.targetNode }}', 'node-network {{ state.targetNode }}', 'Pod {{ namespace }}/{{ state.targetPod }}']
  variants:
    - when: host.spec.unschedulable && !(age(state.endTimestamp) > duration('24h'))
      severity: error
      layer: nodes
      notes: It holds up the drain of {{ state.sourceNode }}.
      breaks: [object, 'Pod {{ namespace }}/{{ state.sourcePod }}', 'pool {{ pool }}']
    - when: age(state.endTimestamp) > duration('24h')
      severity: info
    - when: has(state.failed)
      severity: warning
    - when: why.matches("CPU doesn't match|CPU is incompatible|(missing|extra) features")
      title: "{{ vm == '' ? 'A virtual machine' : 'Virtual machine ' + vm }} cannot migrate to a node with another CPU: {{ why.extract('(?:missing|extra) features: [a-z0-9_.,-]+') ?? 'their features differ' }}"
      remedy: >-
        The machine uses features of the CPU on which it started. Migrate it to a node of the same model and
        microcode. For a lasting cure, set `spec.defaultCPUModel` in the HyperConverged resource to a model that
        all nodes have, and restart the machine at an agreed time.
      risk: disruptive
    - when: why.matches('stuck for|not completed after')
      title: "The migration of {{ vm == '' ? 'a virtual machine' : 'virtual machine ' + vm }} does not converge: {{ why.extract('(?:stuck for|not completed after) [0-9]+ seconds') }}"
      remedy: >-
        Migrate when the guest is quieter, or give it a MigrationPolicy with `allowAutoConverge` and more
        bandwidth or time. Post-copy also converges, but loses the guest if the network fails meanwhile.
      risk: disruptive
    - when: why.matches('(?i)no route to host|connection (refused|timed out)|i/o timeout')
      remedy: >-
        Check that the two nodes' `virt-handler` pods reach each other, on the network in
        `spec.liveMigrationConfig.network` of the HyperConverged resource if one is set, and that its MTU and
        address range are right.
      risk: read-only

tests:
  - name: the target's CPU is older, and the node is being drained
    objects:
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachineInstance
        metadata: {name: db, namespace: shop, creationTimestamp: ago(9d)}
        status:
          phase: Running
          migrationState: &failed
            {completed: true, failed: true, abortRequested: false, endTimestamp: ago(5m), sourceNode: worker-1, targetNode: worker-2, sourcePod: virt-launcher-db-a, targetPod: virt-launcher-db-b,
             failureReason: "virError(Code=9, Domain=31, Message='operation failed: guest CPU doesn't match specification: missing features: erms,vaes')"}
      - &migration {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstanceMigration, metadata: {name: evacuation-a, namespace: shop, creationTimestamp: ago(9m)}, spec: {vmiName: db}, status: {phase: Failed, migrationState: *failed}}
      - {kind: Node, metadata: {name: worker-1, annotations: {machineconfiguration.openshift.io/desiredDrain: drain-rendered-worker-1a}}, spec: {unschedulable: true}}
    expect: error
    findings: 1
    says: ['missing features: erms,vaes', defaultCPUModel]
  - name: the guest is too busy
    objects:
      - {kind: Pod, metadata: {name: virt-launcher-db-a, namespace: shop, annotations: {kubevirt.io/domain: db}}}
    logs:
      - {container: shop/virt-launcher-db-a/compute, lines: ['{"level":"warning","msg":"Aborting migration: not completed after 1200 seconds"}'], repeat: 3}
    expect: warning
    says: [virtual machine db does not converge]
  - name: a later migration succeeded
    objects:
      - {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, metadata: {name: db, namespace: shop}, status: {phase: Running, migrationState: {completed: true}}}
      - *migration
    expect: quiet
