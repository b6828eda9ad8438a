format: 1
id: logging-output-denied
title: An output refuses the log collector's credentials
severity: error
explanation: >-
  The receiver answers 401 or 403, and the collector drops what it sent. A LokiStack does so when the collector's
  service account lacks the role that lets it write; other receivers, when a token or password is wrong or has
  expired.
remedy: >-
  Put valid credentials in the Secret that output {{ output }} names in `oc -n {{ namespace }} get clusterlogforwarder
  -o yaml`, and check that the receiver lets them write.
risk: disruptive
references:
  - openshift/runbooks alerts/cluster-logging-operator/CollectorHigh403ForbiddenResponseRate.md
  - vectordotdev/vector src/sinks/loki/service.rs

select:
  - messages:
      - 'component_id=(?:output_)?(?P<output>[\w-]+?)(?:_application|_infrastructure|_audit)? component_type=.*?(?P<why>401 Unauthorized|403 Forbidden|(?:code|status): 40[13]\b|AccessDenied\w*|UnrecognizedClient\w*|ExpiredToken\w*|(?:Topic|Cluster)AuthorizationFailed|SASL authentication \w+).*'
      - '\[(?:retry_)?(?P<output>[\w-]+)\] (?:failed to flush the buffer|failed to write post|got unrecoverable error).*?(?P<why>\[40[13]\]|401 Unauthorized|403 Forbidden).*'
    channels: logs
    containers: [collector, fluentd]
    keyed_by: output
    # Elasticsearch also answers 403 when its disk is full.
    unless: cluster_block_exception
    let:
      account: object.spec.serviceAccountName
    evidence:
      - label: the receiver refuses the collector

finding:
  subject: log output {{ output }}
  title: Output {{ output }} refuses the collector's credentials ({{ why }}), so its logs are dropped
  variants:
    - when: output.matches('lokistack|default_loki') || (match.contains('loki') && size(objects('LokiStack.loki.grafana.com')) > 0)
      remedy: >-
        If the output is a LokiStack, let the collector write to it with `oc adm policy add-cluster-role-to-user
        logging-collector-logs-writer -z {{ account }} -n {{ namespace }}`, and check that the output's token comes
        from the service account.
      risk: disruptive

tests:
  - name: the writer role is not bound
    objects:
      - {kind: Pod, metadata: {namespace: openshift-logging, name: collector-x2k4p}, spec: {serviceAccountName: logs}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}}
    logs:
      - container: openshift-logging/collector-x2k4p/collector
        lines: ['ERROR sink{component_kind="sink" component_id=output_lokistack_application component_type=loki}: vector::sinks::util::retries: Non-retriable error; dropping the request. error=Server responded with an error: 403 Forbidden']
        repeat: 20
    expect: warning
    says: [logging-collector-logs-writer -z logs]
  - name: a read-only index is no matter of credentials
    logs:
      - container: openshift-logging/collector-x2k4p/collector
        lines: ['[warn]: [default] failed to flush the buffer. error="could not push logs to Elasticsearch cluster: [403] cluster_block_exception"']
        repeat: 20
    expect: quiet
