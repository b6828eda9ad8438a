format: 1
id: nmstate-rollout-stalled
title: A network policy waits for a slot that is never freed
severity: error
role: symptom
explanation: >-
  Only maxUnavailable nodes apply a policy at a time. A handler that dies or loses its node in mid-change keeps its
  slot, and the other nodes wait for ever. It is harmless while some node is making progress.
remedy: >-
  Find the node that holds the slot with `oc get nnce -l nmstate.io/policy={{ policy }}`, and check it and its
  nmstate-handler pod. Make sure that its network works before you let other nodes follow.
risk: read-only
references:
  - nmstate/kubernetes-nmstate api/shared

select:
  - objects: NodeNetworkConfigurationPolicy.nmstate.io
    let:
      policy: name
      enactments: objects('NodeNetworkConfigurationEnactment.nmstate.io').filter(it, it.metadata.labels['nmstate.io/policy'] == name)
      waiting: enactments.filter(it, it.condition('Pending').status == 'True')[0].condition('Pending')
      holder: enactments.filter(it, it.condition('Progressing').status == 'True')[0].metadata.labels['nmstate.io/node']
    when: >-
      waiting.reason == 'MaxUnavailableLimitReached' && age(waiting.lastTransitionTime) > duration('30m') &&
      !enactments.exists(it, it.condition('Failing').status == 'True' ||
      it.status.conditions.exists(c, c.type != 'Pending' && c.status == 'True' && age(c.lastTransitionTime) < duration('30m')))
    evidence:
      - {field: waiting.reason, label: this node waits for its turn}

finding:
  title: Policy {{ name }} has stopped rolling out, while {{ holder ?? 'no node' }} applies it
  since: waiting.lastTransitionTime
  breaks: [object, 'NodeNetworkConfigurationEnactment.nmstate.io {{ holder }}.{{ name }}']
  suspects: node {{ holder }}

tests:
  - name: a node never finished
    objects:
      - &policy {apiVersion: nmstate.io/v1, kind: NodeNetworkConfigurationPolicy, metadata: {name: br1}}
      - &waiting
        apiVersion: nmstate.io/v1beta1
        kind: NodeNetworkConfigurationEnactment
        metadata: {name: worker-1.br1, labels: {nmstate.io/policy: br1}}
        status: {conditions: [{type: Pending, status: 'True', reason: MaxUnavailableLimitReached, lastTransitionTime: ago(2h)}]}
      - apiVersion: nmstate.io/v1beta1
        kind: NodeNetworkConfigurationEnactment
        metadata: {name: worker-0.br1, labels: {nmstate.io/policy: br1, nmstate.io/node: worker-0}}
        status: {conditions: [{type: Progressing, status: 'True', lastTransitionTime: ago(2h)}]}
    expect: error
    says: [worker-0 applies it]
  - name: a long roll-out that moves
    objects:
      - *policy
      - *waiting
      - apiVersion: nmstate.io/v1beta1
        kind: NodeNetworkConfigurationEnactment
        metadata: {name: worker-0.br1, labels: {nmstate.io/policy: br1}}
        status: {conditions: [{type: Progressing, status: 'True', lastTransitionTime: ago(1m)}]}
    expect: quiet
