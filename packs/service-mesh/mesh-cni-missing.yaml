format: 1
id: mesh-cni-missing
title: The mesh's CNI plug-in does not set up a pod
severity: error
role: symptom
explanation: >-
  A pod with a sidecar needs the Istio CNI plug-in on its node, and a NetworkAttachmentDefinition that calls it.
  Without them its sandbox is not created, or its istio-validation container fails.
remedy: >-
  Check that the plug-in's pod is ready on {{ node ?? 'the node' }} with `oc get pods -A -o wide | grep istio-cni`,
  and that the namespace belongs to the mesh. A pod that started before the plug-in must then be made anew.
risk: disruptive
references:
  - istio/istio tools/istio-iptables/pkg/cmd/root.go
  - https://github.com/istio/istio/issues/33571

select:
  - messages:
      - '(?:network-attachment-definition \(|failed to find plugin "|adding container to network "|plugin type=")[\w-]*istio-cni.*'
    channels: events
    let: &plugin
      plugin: objects('DaemonSet').filter(it, it.metadata.name.startsWith('istio-cni') && it.status.numberUnavailable > 0)[0].metadata
    evidence:
      - label: the plug-in is missing or fails
  - messages: 'iptables validation failed; workload is not ready for Istio'
    channels: logs
    containers: istio-validation
    count: 1
    window: 15m
    let: *plugin
    evidence:
      - label: traffic is not redirected to the sidecar

finding:
  title: The Istio CNI plug-in does not set up {{ workload ?? 'a pod' }}
  breaks: [object, workload]
  suspects: DaemonSet {{ plugin.namespace }}/{{ plugin.name }}
  variants:
    - when: object.condition('Ready').status == 'True'
      state: recovered

tests:
  - name: the plug-in is not on the node
    objects:
      - {kind: DaemonSet, metadata: {namespace: istio-cni, name: istio-cni-node}, status: {numberUnavailable: 1}}
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, status: {phase: Pending, conditions: [{type: Ready, status: 'False'}]}}
    events:
      - {about: Pod/shop/web-0, reason: FailedCreatePodSandBox, count: 20, message: 'error adding container to network "v2-5-istio-cni": failed to find plugin "v2-5-istio-cni" in path [/opt/multus/bin]'}
    expect: error
  - name: another network fails
    events:
      - {about: Pod/shop/web-0, reason: FailedCreatePodSandBox, count: 20, message: 'error adding container to network "storage": Link not found'}
    expect: quiet
