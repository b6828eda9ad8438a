format: 1
id: nmstate-state-rejected
title: A node cannot take a network policy's desired state
severity: error
explanation: >-
  nmstate rejects the state, NetworkManager cannot activate it, or the result differs from what was asked. The node is
  rolled back, and nodes that were still waiting abort. The policy only counts the failures; the reason is at the end
  of an enactment's message.
remedy: >-
  Compare the policy with the node's interfaces in `oc get nns {{ host }} -o yaml`, and correct it with `oc edit nncp
  {{ policy }}`. Deleting a policy does not undo it on nodes where it was applied.
risk: disruptive
references:
  - nmstate/kubernetes-nmstate api/shared
  - nmstate/nmstate rust/src/lib/error.rs
  - https://github.com/nmstate/kubernetes-nmstate/issues/1196

select:
  - objects: NodeNetworkConfigurationEnactment.nmstate.io
    each: conditions
    let:
      policy: object.metadata.labels['nmstate.io/policy']
      host: firstOf(object.metadata.labels['nmstate.io/node'], name.extract(r'^(.*)\.'))
      why: firstOf(message.extract(r'(?s).*(Nmstate\w*Error[^\n]*[^\s:])'), message)
    when: item.type == 'Failing' && item.status == 'True' && !message.matches('failed runnin?g probe')
    evidence:
      - {field: item.message, label: why the node cannot take it}

finding:
  subject: NodeNetworkConfigurationPolicy {{ policy }}
  title: "Policy {{ policy ?? name }} fails on {{ host }}: {{ gist(why) }}"
  breaks: [object, 'NodeNetworkConfigurationPolicy.nmstate.io {{ policy }}']
  variants:
    - when: why.matches('(?i)does not exist|unknown port|not found|no suitable device')
      notes: Interface names can differ between nodes, so the policy may need a narrower nodeSelector.
    - when: why.contains('overbooked')
      notes: A port can belong to one bridge or bond only.

tests:
  - name: the port has another name on this node
    objects:
      - apiVersion: nmstate.io/v1beta1
        kind: NodeNetworkConfigurationEnactment
        metadata: {name: worker-0.br1, labels: {nmstate.io/policy: br1, nmstate.io/node: worker-0}}
        status:
          conditions:
            - type: Failing
              status: 'True'
              message: |
                error reconciling NodeNetworkConfigurationPolicy on node worker-0 at desired state apply: "",
                failed to execute nmstatectl apply --no-commit --timeout 480: 'exit status 1'
                NmstateError: InvalidArgument: Controller interface br1 is holding unknown port ens4
    expect: error
    says: [unknown port ens4, narrower nodeSelector]
  - name: it aborted for another node's sake
    objects:
      - {apiVersion: nmstate.io/v1beta1, kind: NodeNetworkConfigurationEnactment, metadata: {name: worker-1.br1}, status: {conditions: [{type: Failing, status: 'False'}, {type: Aborted, status: 'True'}]}}
    expect: quiet
