format: 1
id: kubevirt-handler-unresponsive
title: A node's virt-handler has stopped reporting
severity: error
explanation: >-
  KubeVirt marks a node as unschedulable for virtual machines when its `virt-handler` gives no heartbeat. The
  machines there go on running, but cannot be stopped or migrated. It is harmless while the node reboots, or if
  the node was taken out of the workloads' placement and has no machines.
remedy: >-
  Find the node's pod with `oc get pods -A -l kubevirt.io=virt-handler -o wide`, and read its log. If there is
  none, compare the node's taints and labels with `spec.workloads.nodePlacement` of the HyperConverged resource.
risk: read-only
references:
  - kubevirt/kubevirt pkg/virt-controller/watch/node/node.go
  - openshift/runbooks alerts/openshift-virtualization-operator/OrphanedVirtualMachineInstances.md

select:
  - objects: Node
    let:
      guests: objects('VirtualMachineInstance.kubevirt.io').filter(it, it.status.nodeName == name && it.status.phase == 'Running')
    when: object.metadata.labels['kubevirt.io/schedulable'] == 'false' && size(guests) > 0
    evidence:
      - {field: "object.metadata.labels['kubevirt.io/schedulable']", label: KubeVirt has given the node up}
      - {field: "object.metadata.annotations['kubevirt.io/heartbeat']", label: the last heartbeat}

finding:
  title: The virt-handler on {{ name }} does not report, so its virtual machines are not managed
  notes: Virtual machine {{ guests[0].metadata.namespace }}/{{ guests[0].metadata.name }} runs there.
  since: object.metadata.annotations['kubevirt.io/heartbeat']
  grace: 10m
  component: The OpenShift Virtualization team
  layer: services
  suspects: [node, DaemonSet openshift-cnv/virt-handler]

tests:
  - name: a machine is orphaned
    objects:
      - &node {kind: Node, metadata: {name: worker-1, labels: {kubevirt.io/schedulable: 'false'}, annotations: {kubevirt.io/heartbeat: ago(2h)}}}
      - {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, metadata: {name: db, namespace: shop}, status: {phase: Running, nodeName: worker-1}}
    expect: error
    says: [shop/db]
  - name: the node has no machines
    objects:
      - *node
      - {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, metadata: {name: db, namespace: shop}, status: {phase: Running, nodeName: worker-2}}
    expect: quiet
