format: 1
id: loki-disk-full
title: A Loki component's volume is full
severity: error
explanation: >-
  An ingester's write-ahead log grows while it cannot flush to object storage. Once the volume is full, the ingester
  throttles writes or cannot start. A compactor or index gateway with a full volume stops retention or queries.
remedy: >-
  First make sure that Loki can write to its object storage. Then find the pod's claims with `oc -n {{ namespace }}
  describe pod {{ name }}`, and enlarge the full one. Do not delete an ingester's claim: it holds logs that are not
  yet stored.
risk: disruptive
references:
  - grafana/loki pkg/ingester/wal.go
  - grafana/loki operator/docs/lokistack/sop.md

select:
  - messages:
      - 'disk usage exceeded threshold, throttling writes.*'
      - 'Error writing to WAL, disk full.*'
      - '(?:write|open|mkdir|create|sync) /\S+: no space left on device'
    channels: logs
    containers: [loki-ingester, loki-compactor, loki-index-gateway, loki-ruler]
    count: 1
    window: 15m
    # Every program says this, and pasted text has no container to tell whose it is.
    when: channel == 'logs' || message.matches('(?i)loki|throttling writes|WAL, disk full')
    let:
      stack: objects('LokiStack.loki.grafana.com', namespace)[0].metadata.name
    evidence:
      - label: the volume is full

finding:
  refines: true
  title: A volume of {{ name ?? 'a Loki pod' }} is full
  breaks: [workload, 'LokiStack.loki.grafana.com {{ namespace }}/{{ stack }}']
  suspects: workload

tests:
  - name: the write-ahead log cannot grow
    objects:
      - {apiVersion: loki.grafana.com/v1, kind: LokiStack, metadata: {namespace: openshift-logging, name: logging-loki}}
    logs:
      - {container: openshift-logging/logging-loki-ingester-0/loki-ingester, lines: ['level=error msg="error checkpointing series" err="write /tmp/wal/checkpoint.004/00000001: no space left on device"'], repeat: 5}
    expect: warning
    says: [Do not delete]
  - name: another program's disk
    paste: 'write /var/lib/db/0001: no space left on device'
    expect: quiet
