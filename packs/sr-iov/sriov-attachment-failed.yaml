format: 1
id: sriov-attachment-failed
title: A pod cannot be attached to an SR-IOV network
severity: error
explanation: >-
  The SR-IOV CNI plug-in gets no virtual function for the pod, or cannot give it the network's settings, so the pod's
  sandbox is never created.
remedy: >-
  Compare the VLAN, MAC address, trust and rate of the network in `oc get sriovnetworks -A -o yaml` with what the card
  supports, and check the sync status of {{ node ?? 'the node' }}.
risk: read-only
references:
  - k8snetworkplumbingwg/sriov-cni pkg/cnicommands/cni.go
  - k8snetworkplumbingwg/sriov-cni pkg/config/config.go

select:
  - messages: 'SRIOV-CNI failed to (?P<why>.*)'
    channels: events
    keyed_by: []
    evidence:
      - label: the plug-in fails

finding:
  refines: true
  title: "{{ workload ?? 'A pod' }} cannot be attached to its SR-IOV network: {{ gist(why) }}"
  breaks: [object, workload]
  variants:
    - when: why.contains('pci addr is required')
      title: "{{ workload ?? 'A pod' }} uses an SR-IOV network without requesting one of its devices"
      remedy: >-
        The resources injector adds the request as a pod is created. Check that it is enabled and running, and that
        the network's resourceName is a policy's. Then make the pod anew, or request the resource in its template.
      risk: disruptive

tests:
  - name: the injector was down
    objects:
      - {kind: Pod, metadata: {namespace: cnf, name: du-0}, status: {phase: Pending, conditions: [{type: Ready, status: 'False'}]}}
    events:
      - {about: Pod/cnf/du-0, reason: FailedCreatePodSandBox, count: 20, message: &failed 'error adding container to network "fast": SRIOV-CNI failed to load netconf: LoadConf(): VF pci addr is required'}
    expect: error
    says: [injector]
  - name: it started later
    objects:
      - {kind: Pod, metadata: {namespace: cnf, name: du-0}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}}
    events:
      - {about: Pod/cnf/du-0, reason: FailedCreatePodSandBox, count: 3, from: 1h, until: 58m, message: *failed}
    expect: recovered
