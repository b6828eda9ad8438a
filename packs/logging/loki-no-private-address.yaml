format: 1
id: loki-no-private-address
title: Loki finds no private address to gossip on
severity: error
explanation: >-
  By default Loki's ring advertises only a private IPv4 address. On a pod network outside the private ranges, or with
  IPv6 alone, it finds none and every component exits.
remedy: >-
  Make Loki use its pod's address with `oc -n {{ namespace }} patch lokistack {{ stack }} --type merge -p
  '{"spec":{"hashRing":{"type":"memberlist","memberlist":{"instanceAddrType":"podIP"}}}}'`. On an IPv6 network,
  also set enableIPv6 beside it.
risk: disruptive
references:
  - grafana/loki operator/api/loki/v1/lokistack_types.go
  - grafana/loki vendor/github.com/grafana/dskit/kv/memberlist/tcp_transport.go

select:
  - messages: '(?:memberlist|error running loki|module failed).*?(?:no private IP address found|no use?able address found for interfaces|no address found for).*'
    channels: logs
    containers: [loki-distributor, loki-ingester, loki-querier, loki-query-frontend, loki-compactor, loki-index-gateway, loki-ruler]
    count: 1
    window: 15m
    when: channel == 'logs' || message.matches('(?i)loki|memberlist-kv')
    let:
      stack: objects('LokiStack.loki.grafana.com', namespace)[0].metadata.name
    evidence:
      - label: the component exits on this

finding:
  subject: Loki's ring in {{ namespace }}
  title: Loki cannot form its ring, because its pods have no private IPv4 address
  breaks: [workload, 'LokiStack.loki.grafana.com {{ namespace }}/{{ stack }}']
  variants:
    - when: object.condition('Ready').status == 'True'
      state: recovered

tests:
  - name: a public pod network
    objects:
      - {apiVersion: loki.grafana.com/v1, kind: LokiStack, metadata: {namespace: openshift-logging, name: logging-loki}}
      - {kind: Pod, metadata: {namespace: openshift-logging, name: logging-loki-ingester-0}, status: {phase: Running, conditions: [{type: Ready, status: 'False'}]}}
    logs:
      - container: openshift-logging/logging-loki-ingester-0/loki-ingester
        lines: &none ['level=error msg="module failed" module=memberlist-kv error="failed to create memberlist: Failed to get final advertise address: no private IP address found, and explicit IP not provided"']
    expect: error
    says: [patch lokistack logging-loki]
  - name: it was mended
    objects:
      - {kind: Pod, metadata: {namespace: openshift-logging, name: logging-loki-ingester-0}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}}
    logs:
      - {container: openshift-logging/logging-loki-ingester-0/loki-ingester, lines: *none, previous: true}
    expect: recovered
