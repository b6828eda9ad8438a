format: 1
id: logging-output-overloaded
title: An output does not keep up with the log collector
severity: warning
role: symptom
explanation: >-
  The receiver throttles or fails the collector's requests, so they are retried and the buffer fills. Logs arrive
  late, and those that rotate on the node first are lost. The cause is in the receiver. It is harmless while a new
  collector catches up with old logs.
remedy: >-
  Look at the receiver behind output {{ output }}. If it is healthy, raise its limits, or send less with a drop filter
  or a rate limit in `oc -n {{ namespace }} edit clusterlogforwarder`. Both discard logs, so keep them off those that
  must be retained.
risk: disruptive
references:
  - vectordotdev/vector src/sinks/util/retries.rs
  - https://github.com/openshift/cluster-logging-operator/issues/1763
  - https://github.com/uken/fluent-plugin-elasticsearch/issues/742

select:
  - messages:
      - 'component_id=(?:output_)?(?P<output>[\w-]+?)(?:_application|_infrastructure|_audit)? component_type=.*?(?P<why>too many requests|500 Internal Server Error|502 Bad Gateway|503 Service Unavailable|504 Gateway Timeout|ThrottlingException|Request timed out).*'
      - '\[(?:retry_)?(?P<output>[\w-]+)\] failed to flush the buffer.*?(?P<why>\[(?:429|50\d)\]|too many requests|500 Internal Server Error).*'
      - '\[(?:retry_)?(?P<output>[\w-]+)\] failed to write data into buffer by (?P<why>buffer overflow).*'
    channels: logs
    containers: [collector, fluentd]
    keyed_by: output
    count: 10
    span: 10m
    let:
      stack: "match.contains('loki') ? objects('LokiStack.loki.grafana.com', namespace)[0].metadata.name : ''"
      store: "output == 'default' ? objects('Elasticsearch.logging.openshift.io', namespace)[0].metadata.name : ''"
    evidence:
      - label: the collector has to hold these logs back

finding:
  subject: log output {{ output }}
  title: Output {{ output }} does not take logs as fast as they come ({{ why }})
  suspects:
    - LokiStack.loki.grafana.com {{ namespace }}/{{ stack }}
    - Elasticsearch.logging.openshift.io {{ namespace }}/{{ store }}

tests:
  - name: Loki throttles
    objects:
      - {apiVersion: loki.grafana.com/v1, kind: LokiStack, metadata: {namespace: openshift-logging, name: logging-loki}}
    logs:
      - container: openshift-logging/collector-x2k4p/collector
        lines: &throttled ['WARN sink{component_kind="sink" component_id=output_lokistack_infrastructure component_type=loki}: vector::sinks::util::retries: Retrying after error. error=Server responded with an error: 429 Too Many Requests']
        repeat: 30
    expect: warning
  - name: Fluentd's buffer is full
    logs:
      - {container: openshift-logging/fluentd-x2k4p/fluentd, lines: ['[warn]: [default] failed to write data into buffer by buffer overflow action=:block'], repeat: 30}
    expect: warning
  - name: a burst
    logs:
      - {container: openshift-logging/collector-x2k4p/collector, lines: *throttled, repeat: 30, from: 43m, until: 40m}
    expect: recovered
