format: 1
id: loki-wal-corrupt
title: A Loki ingester cannot replay its write-ahead log
severity: error
explanation: >-
  A crash, a power cut or a full disk left a damaged segment in the write-ahead log of the index, and the ingester
  exits at each start. With too few ingesters left, Loki refuses all logs. Damage that Loki skips, saying that it
  recovered with errors, needs no action.
remedy: >-
  Touch the write-ahead log only if this ingester still exits with this error: what it had not flushed is lost, unless
  another ingester holds a replica. Snapshot its volumes first. Then open a copy of the pod with `oc -n
  {{ namespace }} debug pod/{{ name }}`, move the damaged segment's folder from the index's wal folder to another
  place on that volume, and restart the pod. Delete nothing, and let this ingester become ready before you touch
  another.
risk: destructive
references:
  - grafana/loki pkg/storage/stores/shipper/indexshipper/tsdb/head_manager.go
  - https://github.com/grafana/loki/issues/10988

select:
  - messages:
      - '(?:error running loki|module failed|error initialising module).*?(?P<why>corruption (?:in segment|after)|error recovering from TSDB WAL|recovering from WAL|segments are not sequential|unexpected checksum).*'
    channels: logs
    keyed_by: []
    count: 1
    window: 15m
    containers: [loki-ingester, loki, ingester]
    unless: no space left|permission denied
    let:
      stack: objects('LokiStack.loki.grafana.com', namespace)[0].metadata.name
      segment: match.extract(r'in segment (/\S+)')
    evidence:
      - label: the ingester exits on this

finding:
  title: Loki ingester {{ name ?? 'pod' }} cannot start, because its write-ahead log is corrupt
  notes: The damaged segment is {{ segment }}.
  breaks: [object, workload, 'LokiStack.loki.grafana.com {{ namespace }}/{{ stack }}']
  variants:
    - when: object.condition('Ready').status == 'True'
      state: recovered

tests:
  - name: a bad checksum
    objects:
      - {apiVersion: loki.grafana.com/v1, kind: LokiStack, metadata: {namespace: openshift-logging, name: logging-loki}}
      - {kind: Pod, metadata: {namespace: openshift-logging, name: logging-loki-ingester-1}, status: {phase: Running, conditions: [{type: Ready, status: 'False'}]}}
    logs:
      - container: openshift-logging/logging-loki-ingester-1/loki-ingester
        lines: ['level=error caller=log.go:216 msg="error running loki" err="corruption in segment /tmp/loki/index/wal/s3/1700000000/00000002 at 4096: unexpected checksum 1f, expected 2e"']
    expect: error
    says: [/tmp/loki/index/wal/s3/1700000000/00000002]
  - name: damage that Loki skips
    logs:
      - container: openshift-logging/logging-loki-ingester-1/loki-ingester
        lines: ['level=error msg="Recovered from WAL segments with errors. Some streams and/or entries were likely not recovered due to WAL segment file corruptions"']
    expect: quiet
