format: 1
id: loki-timestamps-refused
title: Loki keeps refusing logs for their timestamps
severity: warning
explanation: >-
  Loki takes an entry only if it is near the newest of its stream, not older than a week, and not in the future. If
  refusals go on, a collector is hours behind or a node's clock is wrong, and those logs are lost. It is harmless
  while a new collector reads old files.
remedy: >-
  Find the node in the stream's labels. Check its clock, and look in its collector's log for retries that hold it
  back: `oc -n {{ namespace }} get pods -l app.kubernetes.io/component=collector -o wide`.
risk: read-only
references:
  - grafana/loki pkg/validation/validate.go
  - grafana/loki pkg/chunkenc/interface.go
  - https://github.com/openshift/openshift-docs/pull/36013

select:
  - messages: '(?P<why>entry too far behind|entry out of order|timestamp too old|timestamp too new).*'
    channels: logs
    containers: [loki-distributor, loki-ingester, loki, distributor, ingester]
    count: 20
    span: 25m
    when: channel == 'logs' || message.contains('stream')
    let:
      stack: objects('LokiStack.loki.grafana.com', namespace)[0].metadata.name
    evidence:
      - label: Loki drops these entries

finding:
  subject: Loki's window of time
  title: Loki keeps dropping logs for their timestamps ({{ why }})
  breaks: LokiStack.loki.grafana.com {{ namespace }}/{{ stack }}

tests:
  - name: a collector stays behind
    objects:
      - {apiVersion: loki.grafana.com/v1, kind: LokiStack, metadata: {namespace: openshift-logging, name: logging-loki}}
    logs:
      - {container: openshift-logging/logging-loki-ingester-0/loki-ingester, repeat: 40, from: 2h, lines: &late ['level=error msg="write operation failed" details="entry ignored, reason: ''entry too far behind'' for stream: {kubernetes_host=\"worker-0\"}"']}
    expect: warning
  - name: a new collector read old files
    logs:
      - {container: openshift-logging/logging-loki-ingester-0/loki-ingester, repeat: 40, from: 50m, until: 45m, lines: *late}
    expect: recovered
