format: 1
id: acm-cluster-clock-skew
title: A managed cluster's clock differs from the hub's
severity: warning
explanation: >-
  The hub judges an agent's lease by the time that the agent wrote into it. With a clock that is minutes behind,
  the cluster keeps turning unknown although its agent works.
remedy: >-
  Compare `oc debug node/<node> -- chroot /host chronyc tracking` on the hub and on {{ name }}, and give both a
  time source that they can reach.
risk: disruptive
references:
  - open-cluster-management-io/ocm pkg/registration/hub/lease/clocksynccontroller.go

select:
  - objects: ManagedCluster.cluster.open-cluster-management.io
    each: conditions
    when: reason == 'ManagedClusterClockOutOfSync'
    evidence:
      - {field: item.message, label: the hub's verdict}

finding:
  title: The clock of managed cluster {{ name }} is out of step with the hub's
  breaks: object

tests:
  - name: the clocks differ
    objects:
      - {apiVersion: cluster.open-cluster-management.io/v1, kind: ManagedCluster, metadata: {name: edge}, status: {conditions: [{type: ManagedClusterConditionClockSynced, status: 'False', reason: ManagedClusterClockOutOfSync, message: The clock of hub and agent is out of sync.}]}}
    expect: warning
  - name: they agree
    objects:
      - {apiVersion: cluster.open-cluster-management.io/v1, kind: ManagedCluster, metadata: {name: edge}, status: {conditions: [{type: ManagedClusterConditionClockSynced, status: 'True', reason: ManagedClusterClockSynced}]}}
    expect: quiet
