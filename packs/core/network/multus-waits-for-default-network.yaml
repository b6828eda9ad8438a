format: 1
id: multus-waits-for-default-network
title: Multus waits for the default network
severity: error
role: symptom
layer: network
component: Networking / cluster-network-operator
explanation: >-
  Multus creates no sandbox until OVN-Kubernetes or OpenShift SDN has written its configuration file on the
  node. The fault is in that plug-in's pod. The wait is normal at boot.
remedy: >-
  Read the log of the ovnkube-node or sdn pod on that node, which `oc get pods -A --field-selector spec.nodeName={{
  node }}` lists. If there is none, read `oc -n openshift-network-operator logs deployment/network-operator`.
risk: read-only
references:
  - openshift/multus-cni pkg/multus/multus.go
select:
  - messages:
      - 'still waiting for readinessindicatorfile(?: @ [\w/.-]*\w)?'
      - 'PollImmediate error waiting for ReadinessIndicatorFile:'
    channels: [events, statuses, logs]
    span: 5m
    # Every boot leaves this behind on pods that are now ready.
    when: object.condition('Ready').status != 'True'
    evidence:
      - label: the default network has not come up
finding:
  subject: Multus
  title: Pods cannot start on {{ node ?? 'a node' }}, where the default network is not up
  grace: 5m
  suspects: [node-network, node]
tests:
  - name: a pod stays in ContainerCreating
    objects:
      - kind: Pod
        metadata: {name: web-1, namespace: shop}
        spec: {nodeName: worker-1}
        status: {phase: Pending, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(30m)}]}
    events:
      - &waiting {about: Pod/shop/web-1, reason: FailedCreatePodSandBox, message: 'have you checked that your default network is ready? still waiting for readinessindicatorfile @ /var/run/multus/cni/net.d/10-ovn-kubernetes.conf. pollimmediate error', count: 12}
    expect: error
  - name: the node finished booting
    objects:
      - kind: Pod
        metadata: {name: web-1, namespace: shop}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(30s)}]}
    events: [*waiting]
    expect: quiet
  - name: the wording of older releases
    paste: 'Multus: [shop/web-1]: PollImmediate error waiting for ReadinessIndicatorFile: timed out waiting for the condition'
    expect: error
