format: 1
id: loki-limit-exceeded
title: Loki refuses logs that exceed one of its limits
severity: warning
explanation: >-
  Logs above a rate or stream limit get a 429 and are retried, so they arrive late or not at all. A line or a set of
  labels above a size limit is dropped. It is harmless while a new collector catches up with old logs.
remedy: >-
  Raise {{ setting }} under spec.limits.global.ingestion with `oc -n {{ namespace }} edit lokistack {{ stack }}`, if
  the stack's size has room for it. Otherwise send less, with a filter in the log forwarder.
risk: disruptive
references:
  - grafana/loki pkg/validation/validate.go
  - grafana/loki operator/api/loki/v1/lokistack_types.go
  - https://github.com/openshift/openshift-docs/pull/63872

select:
  - messages:
      - '(?P<limit>ingestion rate) limit exceeded.*'
      - '(?P<limit>per stream rate) limit exceeded.*'
      - 'maximum (?P<limit>active stream) limit exceeded.*'
      - 'max (?P<limit>entry size) \W*\d+\W* bytes exceeded'
      - 'has \d+ (?P<limit>label names); limit \d+'
      - 'has (?P<limit>label value) too long'
    channels: logs
    containers: [loki-distributor, loki-ingester, collector, fluentd, loki, distributor, ingester]
    count: 10
    span: 10m
    let:
      stack: objects('LokiStack.loki.grafana.com', namespace)[0].metadata.name
      setting: >-
        {'ingestion rate': 'ingestionRate and ingestionBurstSize', 'per stream rate': 'perStreamRateLimit and
        perStreamRateLimitBurst', 'active stream': 'maxGlobalStreamsPerTenant', 'entry size': 'maxLineSize', 'label
        names': 'maxLabelNamesPerSeries', 'label value': 'maxLabelValueLength'}[limit.lowerAscii()]
    evidence:
      - label: Loki refuses these logs

finding:
  subject: Loki's {{ limit.lowerAscii() }} limit
  title: Loki refuses logs that exceed its {{ limit.lowerAscii() }} limit
  breaks: LokiStack.loki.grafana.com {{ namespace }}/{{ stack }}

tests:
  - name: a tenant sends too much
    objects:
      - {apiVersion: loki.grafana.com/v1, kind: LokiStack, metadata: {namespace: openshift-logging, name: logging-loki}}
    logs:
      - {container: openshift-logging/logging-loki-distributor-0/loki-distributor, lines: &rate ['level=error msg="write operation failed" details="Ingestion rate limit exceeded for user audit (limit: 2097152 bytes/sec)"'], repeat: 30}
    expect: warning
    says: [ingestionBurstSize]
  - name: a long line
    logs:
      - {container: openshift-logging/logging-loki-distributor-0/loki-distributor, lines: ["details=\"Max entry size '256000' bytes exceeded for stream\""], repeat: 30}
    expect: warning
    says: [maxLineSize]
  - name: a collector caught up
    logs:
      - {container: openshift-logging/logging-loki-distributor-0/loki-distributor, lines: *rate, repeat: 30, from: 3h, until: 2h}
    expect: recovered
