format: 1
id: acm-placement-unbound
title: A Placement may choose from no cluster set
severity: warning
explanation: >-
  A Placement sees only the cluster sets that are bound to its namespace. Without a binding it selects nothing,
  and its policies or applications go nowhere, with no error of their own. One whose labels merely match no
  cluster is common, and is left out.
remedy: >-
  Create a ManagedClusterSetBinding in {{ namespace }}, named after the set. Check first which clusters will
  then get what is bound to this Placement.
risk: disruptive
references:
  - open-cluster-management-io/ocm pkg/placement/controllers/scheduling/scheduling_controller.go

select:
  - objects: Placement.cluster.open-cluster-management.io
    each: conditions
    when: item.type == 'PlacementSatisfied' && reason in ['NoManagedClusterSetBindings', 'NoIntersection']
    evidence:
      - {field: item.message, label: no set is bound}

finding:
  subject: The cluster sets of {{ namespace }}
  title: Placement {{ namespace }}/{{ name }} selects nothing, because its cluster set is not bound to the namespace
  grace: 5m
  breaks: object

tests:
  - name: the binding is missing
    objects:
      - {apiVersion: cluster.open-cluster-management.io/v1beta1, kind: Placement, metadata: &placement {name: all, namespace: policies}, status: {conditions: [{type: PlacementSatisfied, status: 'False', reason: NoManagedClusterSetBindings, message: No valid ManagedClusterSetBindings found in placement namespace, lastTransitionTime: ago(1h)}]}}
    expect: warning
  - name: no cluster has the label yet
    objects:
      - {apiVersion: cluster.open-cluster-management.io/v1beta1, kind: Placement, metadata: *placement, status: {conditions: [{type: PlacementSatisfied, status: 'False', reason: NoManagedClusterMatched}]}}
    expect: quiet
