format: 1
id: logging-output-rejects-logs
title: An output rejects the logs that it is sent
severity: warning
role: symptom
explanation: >-
  The receiver answers that the request is wrong or too large, so the collector drops it and does not retry. A 404 or
  405 means a wrong path in the URL, and a 413 a batch above the receiver's limit. Only the receiver's own log says
  what a 400 objects to.
remedy: >-
  Read the receiver's log for the reason, and compare the URL, index and tenant of output {{ output }} in `oc -n
  {{ namespace }} get clusterlogforwarder -o yaml` with what it expects.
risk: read-only
references:
  - vectordotdev/vector src/sinks/util/retries.rs
  - vectordotdev/vector src/sinks/elasticsearch/service.rs
  - https://github.com/vectordotdev/vector/issues/19121

select:
  - messages:
      - 'component_id=(?:output_)?(?P<output>[\w-]+?)(?:_application|_infrastructure|_audit)? component_type=.*?(?P<why>400 Bad Request|404 Not Found|405 Method Not Allowed|413 \w+ (?:Entity )?Too Large|(?:code|status): (?:40[045]|413)\b|MessageSizeTooLarge|Message too long|UnknownTopic\w*|mapper_parsing_exception|illegal_argument_exception).*'
      - '\[(?:retry_)?(?P<output>[\w-]+)\] (?:failed to flush the buffer|failed to write post|got unrecoverable error).*?(?P<why>\[(?:40[045]|413)\]|400 Bad Request|MessageSizeTooLarge).*'
    channels: logs
    containers: [collector, fluentd]
    keyed_by: output
    unless: healthcheck
    count: 10
    span: 10m
    let:
      stack: "match.contains('loki') ? objects('LokiStack.loki.grafana.com', namespace)[0].metadata.name : ''"
    evidence:
      - label: these logs are dropped

finding:
  subject: log output {{ output }}
  title: Output {{ output }} rejects logs ({{ why }}), and the collector drops them
  suspects: LokiStack.loki.grafana.com {{ namespace }}/{{ stack }}
  variants:
    - when: why.matches('413|TooLarge|too long')
      role: cause
      remedy: >-
        Set tuning.maxWrite of output {{ output }} below the receiver's limit with `oc -n {{ namespace }} edit
        clusterlogforwarder`, or raise that limit. A single record that is too large needs the latter.
      risk: disruptive

tests:
  - name: batches are too large
    objects:
      - {apiVersion: loki.grafana.com/v1, kind: LokiStack, metadata: {namespace: openshift-logging, name: logging-loki}}
    logs:
      - container: openshift-logging/collector-x2k4p/collector
        lines: ['ERROR sink{component_kind="sink" component_id=output_loki component_type=loki}: vector::sinks::util::retries: Non-retriable error; dropping the request. error=Server responded with an error: 413 Payload Too Large']
        repeat: 20
    expect: warning
    says: [maxWrite]
  - name: a health check that the gateway does not serve
    logs:
      - container: openshift-logging/collector-x2k4p/collector
        lines: ['ERROR sink{component_id=loki_infra component_type=loki}: Healthcheck failed. error=A non-successful status returned: 404 Not Found']
        repeat: 20
    expect: quiet
