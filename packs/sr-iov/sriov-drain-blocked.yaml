format: 1
id: sriov-drain-blocked
title: The SR-IOV operator cannot drain a node
severity: error
explanation: >-
  The operator drains a node before it changes its cards, and pauses its machine config pool meanwhile. A pod that
  cannot be evicted leaves the node cordoned, the pool paused, and the other nodes waiting.
remedy: >-
  Find the budget that allows no disruption with `oc get pdb -A`, and give its workload a second replica or another
  node to run on. On a single node, set disableDrain in the SriovOperatorConfig. Leave the pool paused: the operator
  resumes it.
risk: disruptive
references:
  - k8snetworkplumbingwg/sriov-network-operator pkg/drain
  - https://github.com/k8snetworkplumbingwg/sriov-network-operator/issues/306

select:
  - messages:
      - 'error when evicting pods?/? ?"(?P<pod>[^"]+)".*?(?:disruption budget|timeout reached).*'
      - '(?:drainNode\(\): Draining failed|Draining failed with).*'
    channels: logs
    namespaces: ['*sriov*']
    containers: [sriov-network-operator, sriov-network-config-daemon]
    keyed_by: []
    count: 5
    span: 10m
    when: channel == 'logs' || message.contains('drainNode()')
    let:
      draining: >-
        objects('SriovNetworkNodeState.sriovnetwork.openshift.io', namespace).filter(it,
        it.metadata.annotations['sriovnetwork.openshift.io/current-state'] == 'Draining')[0].metadata.name
      paused: >-
        objects('MachineConfigPool').filter(it, it.metadata.annotations['sriovnetwork.openshift.io/state'] ==
        'Paused')[0].metadata.name
    evidence:
      - label: the drain does not finish

finding:
  subject: SR-IOV's drain
  title: The SR-IOV operator cannot drain {{ draining ?? 'a node' }}, because {{ pod ?? 'a pod' }} cannot be evicted
  severity: error
  breaks:
    - SriovNetworkNodeState.sriovnetwork.openshift.io {{ namespace }}/{{ draining }}
    - pool {{ paused }}

tests:
  - name: a budget blocks it
    objects:
      - {apiVersion: sriovnetwork.openshift.io/v1, kind: SriovNetworkNodeState, metadata: {namespace: openshift-sriov-network-operator, name: worker-0, annotations: {sriovnetwork.openshift.io/current-state: Draining}}}
      - {kind: MachineConfigPool, metadata: {name: worker, annotations: {sriovnetwork.openshift.io/state: Paused}}}
    logs:
      - container: openshift-sriov-network-operator/sriov-network-operator-0/sriov-network-operator
        lines: &blocked ['error when evicting pods/"db-0" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod''s disruption budget.']
        repeat: 30
    expect: error
    says: [drain worker-0, db-0]
  - name: it got through
    logs:
      - {container: openshift-sriov-network-operator/sriov-network-operator-0/sriov-network-operator, lines: *blocked, repeat: 30, from: 2h, until: 1h}
    expect: recovered
