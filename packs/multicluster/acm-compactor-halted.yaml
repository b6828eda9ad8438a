format: 1
id: acm-compactor-halted
title: The hub's Thanos compactor has halted
severity: error
explanation: >-
  After an error that it cannot retry, the compactor stops working but its pod stays ready. Old metrics are then
  never removed or thinned out, so the bucket grows and queries slow down.
remedy: >-
  If its volume is full, enlarge claim `data-observability-thanos-compact-0`, which its StorageClass must allow,
  and raise `compactStorageSize` in the MultiClusterObservability to match. If a block is corrupt, check it with
  `thanos tools bucket verify` before anything is marked for deletion, which loses those metrics. Then restart
  the compactor's pod.
risk: disruptive
references:
  - openshift/runbooks alerts/advanced-cluster-management-operator/ACMThanosCompactHalted.md
  - stolostron/rhacm-docs troubleshooting/acm_thanos_compactor.adoc

select:
  - messages: 'critical error detected; halting"(?: err="(?<why>(?:[^"\\]|\\.)*))?'
    channels: [logs]
    namespaces: [open-cluster-management-observability]
    keyed_by: []
    # It says so once, and stays halted for as long as it runs.
    count: 1
    window: 8760h
    recovered_by: starting compact node
    evidence:
      - label: it has stopped for good

finding:
  title: "The Thanos compactor has halted: {{ gist(why) ?? 'no reason is given' }}"
  breaks: workload

tests:
  - name: it halted days ago
    logs:
      - {container: &compactor open-cluster-management-observability/observability-thanos-compact-0/thanos-compact, until: 72h, lines: [&halt 'level=error msg="critical error detected; halting" err="compaction: write /var/thanos/compact/a: no space left on device"']}
    expect: warning
    says: [no space left]
  - name: it was restarted
    logs:
      - {container: *compactor, until: 72h, lines: [*halt, 'level=info msg="starting compact node"']}
    expect: recovered
