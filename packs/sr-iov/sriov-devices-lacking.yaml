format: 1
id: sriov-devices-lacking
title: A pod asks for SR-IOV devices that no node has free
severity: error
explanation: >-
  A node offers a policy's resource only after it has created the virtual functions. If none offers it, the policy's
  nicSelector or nodeSelector matches nothing, the card is not supported, or the nodes' sync has failed. Otherwise all
  the functions are in use.
remedy: >-
  Compare the selectors of policy {{ policy }} with the cards and sync status in `oc -n {{ home }} get
  sriovnetworknodestates -o yaml`. A card that is missing there is not a supported model.
risk: read-only
references:
  - k8snetworkplumbingwg/sriov-network-operator api/v1/sriovnetworknodepolicy_types.go

select:
  - objects: Pod
    let:
      scheduled: "object.status.phase == 'Pending' ? condition('PodScheduled') : null"
      device: scheduled.message.extract(r'Insufficient (openshift\.io/\w+)')
      source: >-
        device == '' ? null : objects('SriovNetworkNodePolicy.sriovnetwork.openshift.io').filter(it, 'openshift.io/' +
        it.spec.resourceName == device)[0]
      policy: source.metadata.name
      home: source.metadata.namespace
      failed: >-
        device == '' ? '' : objects('SriovNetworkNodeState.sriovnetwork.openshift.io').filter(it, it.status.syncStatus
        != 'Succeeded')[0].metadata.name
    when: policy != ''
    evidence:
      - {field: scheduled.message, label: no node has one free}
      - {field: source.spec.nicSelector, label: the cards that should supply it}

finding:
  refines: true
  subject: resource {{ device }}
  title: "{{ workload }} waits for {{ device }}, which no node has free"
  since: scheduled.lastTransitionTime
  grace: 10m
  breaks: [object, workload]
  suspects:
    - SriovNetworkNodeState.sriovnetwork.openshift.io {{ home }}/{{ failed }}
    - SriovNetworkNodePolicy.sriovnetwork.openshift.io {{ home }}/{{ policy }}
    - SriovOperatorConfig.sriovnetwork.openshift.io {{ home }}/default
  variants:
    - when: size(objects('Node')) > 0 && objects('Node').all(it, it.status.allocatable[device] in ['', '0'])
      title: "{{ workload }} waits for {{ device }}, which policy {{ policy }} has created on no node"

tests:
  - name: no node offers it
    objects:
      - &policy {apiVersion: sriovnetwork.openshift.io/v1, kind: SriovNetworkNodePolicy, metadata: {namespace: sriov, name: fast}, spec: {resourceName: fastnics, nicSelector: {pfNames: [ens9]}}}
      - {apiVersion: sriovnetwork.openshift.io/v1, kind: SriovNetworkNodeState, metadata: {namespace: sriov, name: worker-0}, status: {syncStatus: Failed}}
      - {kind: Node, metadata: {name: worker-0}, status: {allocatable: {cpu: '8'}}}
      - {kind: Pod, metadata: {namespace: cnf, name: du-0}, status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', lastTransitionTime: ago(1h), message: '0/1 nodes are available: 1 Insufficient openshift.io/fastnics.'}]}}
    expect: error
    says: [created on no node]
  - name: it lacks memory
    objects:
      - *policy
      - {kind: Pod, metadata: {namespace: cnf, name: du-0}, status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', message: '0/1 nodes are available: 1 Insufficient memory.'}]}}
    expect: quiet
