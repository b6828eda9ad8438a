format: 1
id: logging-output-unreachable
title: The log collector cannot connect to an output
severity: error
explanation: >-
  The output's name does not resolve, nothing answers at its address, or the TLS handshake fails. The collectors stay
  ready and retry, so the forwarder looks healthy while logs pile up on the nodes and are lost as they rotate. It is
  harmless for the minutes in which the receiver restarts.
remedy: >-
  Compare the URL of output {{ output }} in `oc -n {{ namespace }} get clusterlogforwarder -o yaml` with where the
  receiver listens. Then check that the receiver is up, and that no firewall, proxy or NetworkPolicy is in the way.
risk: read-only
references:
  - openshift/runbooks alerts/cluster-logging-operator/ClusterLogForwarderOutputErrorRate.md
  - vectordotdev/vector src/sinks/util/retries.rs
  - https://github.com/openshift/cluster-logging-operator/issues/2553

select:
  - messages:
      - 'component_id=(?:output_)?(?P<output>[\w-]+?)(?:_application|_infrastructure|_audit)? component_type=.*?(?P<why>dns error|failed to lookup address|connection refused|connection reset|timed out|no route to host|network is unreachable|broken pipe|certificate verify failed|handshake fail|wrong version number|alert (?:bad|unknown) c\w+|certificate required).*'
      - '\[(?:retry_)?(?P<output>[\w-]+)\] failed to flush the buffer.*?(?P<why>getaddrinfo|connection refused|connection reset|timeout reached|timed out|no route to host|no nodes are available|certificate verify failed|wrong version number).*'
    channels: logs
    containers: [collector, fluentd]
    keyed_by: output
    # That is a receiver which is slow, not one which is gone.
    unless: Request timed out
    count: 10
    span: 5m
    let:
      stack: "match.contains('loki') ? objects('LokiStack.loki.grafana.com', namespace)[0].metadata.name : ''"
      store: "output == 'default' ? objects('Elasticsearch.logging.openshift.io', namespace)[0].metadata.name : ''"
    evidence:
      - label: the logs do not arrive

finding:
  subject: log output {{ output }}
  title: "Logs do not reach output {{ output }}: {{ why }}"
  suspects:
    - LokiStack.loki.grafana.com {{ namespace }}/{{ stack }}
    - Elasticsearch.logging.openshift.io {{ namespace }}/{{ store }}
  variants:
    - when: why.matches('(?i)certificate|handshake|version|alert')
      refines: true
      title: "Logs do not reach output {{ output }}, because TLS fails: {{ why }}"
      remedy: >-
        Give output {{ output }} the CA that signed the receiver's certificate, a client certificate if the receiver
        asks for one, and a URL with the scheme and host name that the receiver serves: `oc -n {{ namespace }} edit
        clusterlogforwarder`. For a LokiStack, the CA is the key service-ca.crt of the ConfigMap
        openshift-service-ca.crt.
      risk: disruptive
    - when: stack != '' || store != ''
      role: symptom

tests:
  - name: a syslog server refuses
    logs:
      - container: openshift-logging/collector-x2k4p/collector
        lines: &refused ['ERROR sink{component_kind="sink" component_id=output_siem component_type=socket}: vector::internal_events::socket: Error sending data. error=Connection refused (os error 111) error_code="socket_send"']
        repeat: 20
    expect: warning
    subject: log output siem
  - name: the LokiStack's CA is not given
    objects:
      - {apiVersion: loki.grafana.com/v1, kind: LokiStack, metadata: {namespace: openshift-logging, name: logging-loki}}
    logs:
      - container: openshift-logging/collector-x2k4p/collector
        lines: ['WARN sink{component_kind="sink" component_id=output_lokistack_audit component_type=loki}: vector::sinks::util::retries: Retrying after error. error=Failed to make HTTP(S) request: error trying to connect: error:0A000086:SSL routines:tls_post_process_server_certificate:certificate verify failed: self-signed certificate in certificate chain']
        repeat: 20
    expect: warning
    subject: log output lokistack
    says: [service-ca.crt]
  - name: Fluentd and the default store
    objects:
      - {apiVersion: logging.openshift.io/v1, kind: Elasticsearch, metadata: {namespace: openshift-logging, name: elasticsearch}}
    logs:
      - container: openshift-logging/collector-x2k4p/collector
        lines: ['[warn]: [retry_default] failed to flush the buffer. retry_times=9 error="could not push logs to Elasticsearch cluster: Connection refused - connect(2) for 172.30.4.7:9200"']
        repeat: 20
    expect: warning
    subject: log output default
  - name: the receiver restarted an hour ago
    logs:
      - {container: openshift-logging/collector-x2k4p/collector, lines: *refused, repeat: 20, from: 70m, until: 1h}
    expect: recovered
