format: 1
id: pod-sandbox-failed
title: A pod's sandbox cannot be created
severity: error
role: symptom
explanation: >-
  The runtime or a CNI plug-in fails to set the pod up, so it stays in ContainerCreating. Many pods on one
  node point to that node's network pod; one workload on many nodes points to its extra networks. It is
  harmless once the pod has started, as after a reboot.
remedy: >-
  If other pods on the node fail too, read the logs of its multus and ovnkube-node or sdn pods, which `oc get pods -A
  -o wide --field-selector spec.nodeName={{ node }}` lists. If only this workload does, compare its extra networks
  with `oc -n {{ namespace }} get network-attachment-definitions -o yaml`.
risk: read-only
references:
  - https://github.com/k8snetworkplumbingwg/multus-cni/issues/581
  - k8s.io/kubernetes/pkg/kubelet/kuberuntime/kuberuntime_manager.go
  - k8s.io/kubernetes/pkg/kubelet/kuberuntime/kuberuntime_sandbox.go
  - openshift/multus-cni pkg/k8sclient/k8sclient.go
select:
  - messages: '(?:Failed (?:to )?create pod sandbox|Failed to create sandbox for pod|CreatePodSandbox for pod|RunPodSandbox from runtime service failed)(?:.*error adding container to network "[^"]+"|.*): (?<why>[^\n]{8,})'
    channels: events
    keyed_by: []
    # These have checks of their own.
    unless: [readinessindicatorfile, 'timed out (?:while )?waiting for (?:OVS|annotations|pod flows)', name is reserved]
    evidence:
      - {capture: why, label: why the sandbox fails}
finding:
  title: The sandbox of {{ workload ?? 'a pod' }} cannot be created
  grace: 5m
  suspects: node-network
  variants:
    - when: namespace != '' && !isPlatform(namespace)
      severity: warning
    - when: message.contains('cannot find a network-attachment-definition')
      title: "{{ workload ?? 'A pod' }} asks for an extra network that does not exist"
      role: cause
      suspects: []
      remedy: >-
        Create the NetworkAttachmentDefinition, or correct the pod's `k8s.v1.cni.cncf.io/networks` annotation. `oc get
        network-attachment-definitions -A` lists those that exist.
      risk: disruptive

tests:
  - name: a platform pod waits
    objects:
      - {kind: Pod, metadata: {namespace: openshift-dns, name: dns-0}, spec: {nodeName: worker-1}, status: {phase: Pending, conditions: [{type: Ready, status: "False"}]}}
    events:
      - {about: Pod/openshift-dns/dns-0, reason: FailedCreatePodSandBox, count: 20, message: &failed 'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to create pod network sandbox k8s_dns-0(1f2e): netplugin failed with no error message'}
    expect: error
    cites: [netplugin failed with no error message]
  - name: an extra network lacks its interface
    paste: 'Warning  FailedCreatePodSandBox  9m  kubelet  Failed to create pod sandbox: rpc error: code = Unknown desc = [shop/web-0:storage]: error adding container to network "storage": Link not found, failed to clean up: gone'
    expect: error
    cites: [Link not found]
  - name: the pod has started
    objects:
      - {kind: Pod, metadata: {namespace: openshift-dns, name: dns-0}, status: {phase: Running, containerStatuses: [{name: dns, ready: true, state: {running: {startedAt: ago(1m)}}}]}}
    events:
      - {about: Pod/openshift-dns/dns-0, reason: FailedCreatePodSandBox, count: 20, message: *failed}
    expect: recovered
  - name: pasted events end in the pod's start
    paste: |
      9m  Warning  FailedCreatePodSandBox  pod/web-0  Failed to create pod sandbox: netplugin failed with no error message
      8m  Normal   Started                 pod/web-0  Started container web
    expect: recovered
  - name: another pod's start says nothing
    paste: |
      9m  Warning  FailedCreatePodSandBox  pod/web-0  Failed to create pod sandbox: netplugin failed with no error message
      8m  Normal   Started                 pod/web-1  Started container web
    expect: error
  - name: the kubelet's structured line
    paste: |
      E0104 15:05:11.097540 1056 kuberuntime_sandbox.go:70] "Failed to create sandbox for pod" err="rpc error: code = Unknown desc = failed to set up the network: the plug-in is not installed"
    expect: error
  - name: the line of an older kubelet
    paste: 'E0104 15:05:11.097540 1056 kuberuntime_sandbox.go:70] CreatePodSandbox for pod "web-0_shop(1f2e)" failed: rpc error: code = Unknown desc = the plug-in is not installed'
    expect: error
  - name: the extra network is not defined
    paste: 'Failed to create pod sandbox: error loading k8s delegates k8s args: cannot find a network-attachment-definition (storage) in namespace (shop): network-attachment-definitions.k8s.cni.cncf.io "storage" not found'
    expect: error
    says: [does not exist]
    never_says: [ovnkube-node]
