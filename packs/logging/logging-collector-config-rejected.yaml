format: 1
id: logging-collector-config-rejected
title: The log collector rejects its configuration
severity: error
explanation: >-
  The operator accepted the forwarder, but Vector or Fluentd cannot load the configuration made from it, and exits on
  every node. No logs are collected. The usual causes are a malformed URL, template or filter, and a certificate or
  key that cannot be parsed.
remedy: >-
  Find the output or filter that the error names in `oc -n {{ namespace }} get clusterlogforwarder -o yaml`, and
  correct it or its Secret. The operator then rolls the collectors.
risk: disruptive
references:
  - vectordotdev/vector src/cli.rs
  - fluent/fluentd lib/fluent/supervisor.rb

select:
  - messages:
      - 'vector::[\w:]+ Configuration error\. (?:error=)?(?P<why>.*)'
      - '\[error\]: (?:#\d+ )?config error file=\S+ (?P<why>.*)'
    channels: logs
    containers: [collector, fluentd]
    keyed_by: []
    count: 1
    window: 15m
    evidence:
      - label: the collector exits on this

finding:
  title: "{{ workload ?? 'The collector' }} cannot load its configuration: {{ gist(why) }}"
  breaks: workload
  variants:
    - when: object.condition('Ready').status == 'True'
      state: recovered

tests:
  - name: Vector cannot parse a key
    objects:
      - {kind: Pod, metadata: {namespace: openshift-logging, name: collector-x2k4p}, status: {phase: Running, conditions: [{type: Ready, status: 'False'}]}}
    logs:
      - container: openshift-logging/collector-x2k4p/collector
        lines: &key ['ERROR vector::topology::builder: Configuration error. error=Sink "output_siem": Could not parse private key in "/var/run/ocp-collector/secrets/siem/tls.key"']
    expect: error
    cites: [Could not parse private key]
  - name: where the newest plug-in puts a log
    files:
      namespaces/openshift-logging/core/pods/collector-x2k4p/collector/logs/current.log: |
        ago(2m) ERROR vector::cli: Configuration error. error=invalid uri character in `sinks.output_siem`
    expect: warning
    says: [collector-x2k4p]
  - name: Fluentd
    paste: '2024-03-01 10:00:00 +0000 [error]: config error file="/etc/fluent/fluent.conf" error_class=Fluent::ConfigError error="host parameter is required"'
    expect: error
  - name: it has since started
    objects:
      - {kind: Pod, metadata: {namespace: openshift-logging, name: collector-x2k4p}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}}
    logs:
      - {container: openshift-logging/collector-x2k4p/collector, lines: *key, previous: true}
    expect: recovered
