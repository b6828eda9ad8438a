format: 1
id: nmstate-change-cuts-node-off
title: A network policy was rolled back because it cut its node off
severity: error
explanation: >-
  After each change the handler checks that the node still reaches its gateway, DNS and the API server, and rolls back
  if not. The policy moves or reconfigures the interface that carries the node's own traffic, or replaces its routes
  or resolvers.
remedy: >-
  Correct the policy with `oc edit nncp {{ policy }}`, and try it on one node first. Leave br-ex and the interface
  under it alone, and keep the node's default route and DNS servers. Deleting a policy does not undo it on nodes where
  it was applied.
risk: disruptive
references:
  - nmstate/kubernetes-nmstate pkg/probe
  - nmstate/kubernetes-nmstate pkg/client

select:
  - objects: NodeNetworkConfigurationEnactment.nmstate.io
    each: conditions
    let:
      policy: object.metadata.labels['nmstate.io/policy']
      host: firstOf(object.metadata.labels['nmstate.io/node'], name)
      probe: message.extract("probe '([a-z-]+)'")
    when: item.type == 'Failing' && item.status == 'True' && message.matches('failed runnin?g probe')
    evidence:
      - {field: item.message, label: the change was rolled back}

finding:
  subject: NodeNetworkConfigurationPolicy {{ policy }}
  title: Policy {{ policy ?? name }} was rolled back, because {{ host }} then failed its {{ probe ?? 'connectivity' }} check
  breaks: [object, 'NodeNetworkConfigurationPolicy.nmstate.io {{ policy }}']

tests:
  - name: the gateway was lost
    objects:
      - apiVersion: nmstate.io/v1beta1
        kind: NodeNetworkConfigurationEnactment
        metadata: {name: worker-0.br1, labels: {nmstate.io/policy: br1, nmstate.io/node: worker-0}}
        status: {conditions: [{type: Failing, status: 'True', reason: FailedToConfigure, message: "rolling back desired state configuration: failed runnig probes after network changes: failed runnig probe 'ping' with after network reconfiguration"}]}
    expect: error
    says: [worker-0 then failed its ping check]
  - name: it was never applied
    objects:
      - {apiVersion: nmstate.io/v1beta1, kind: NodeNetworkConfigurationEnactment, metadata: {name: worker-0.br1}, status: {conditions: [{type: Failing, status: 'True', message: 'NmstateError: InvalidArgument: unknown field'}]}}
    expect: quiet
