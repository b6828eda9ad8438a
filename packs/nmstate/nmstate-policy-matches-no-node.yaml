format: 1
id: nmstate-policy-matches-no-node
title: A network policy selects no node
severity: warning
explanation: >-
  The policy is applied nowhere, although older releases call it Available. Pods and virtual machines that need its
  bridge or VLAN cannot start. It is harmless if its nodes are yet to be added.
remedy: Compare its nodeSelector with `oc get nodes --show-labels`.
risk: read-only
references:
  - nmstate/kubernetes-nmstate pkg/policyconditions/conditions.go

select:
  - objects: NodeNetworkConfigurationPolicy.nmstate.io
    each: conditions
    when: reason == 'NoMatchingNode' && message != ''
    evidence:
      - {field: item.message, label: it is applied nowhere}
      - {field: object.spec.nodeSelector, label: no node has these labels}

finding:
  title: Policy {{ name }} selects no node
  grace: 10m
  breaks: object

tests:
  - name: a misspelt label
    objects:
      - apiVersion: nmstate.io/v1
        kind: NodeNetworkConfigurationPolicy
        metadata: {name: br1}
        spec: {nodeSelector: {node-role.kubernetes.io/workers: ''}}
        status: {conditions: [{type: Ignored, status: 'True', reason: NoMatchingNode, lastTransitionTime: ago(1h), message: Policy does not match any node}]}
    expect: warning
  - name: it is applied
    objects:
      - {apiVersion: nmstate.io/v1, kind: NodeNetworkConfigurationPolicy, metadata: {name: br1}, status: {conditions: [{type: Available, status: 'True', reason: SuccessfullyConfigured, message: 3/3 nodes successfully configured}]}}
    expect: quiet
