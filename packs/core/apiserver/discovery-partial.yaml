format: 1
id: discovery-partial
title: API discovery keeps failing for a group
severity: error
role: symptom
layer: aggregated-apis
explanation: >-
  A client cannot list the resources of one API group, because the aggregated server behind it does
  not answer. Strict clients crash, and others skip their work. It is harmless when it passes within
  a few minutes.
remedy: >-
  Read why with `oc describe apiservice {{ version }}.{{ group }}`, and repair the server behind it, or finish
  removing its add-on.
risk: disruptive
references:
  - k8s.io/client-go/discovery/discovery_client.go
  - k8s.io/client-go/discovery/cached/memory/memcache.go
select:
  - messages: 'unable to retrieve the complete list of server APIs: (?<group>[a-z0-9.-]+)/(?<version>v\w+): (?:the server is currently unable|stale GroupVersion discovery|an error on the server|received empty response|Got empty response)[^,"]*'
    # An adapter that has no metric to offer answers with an empty list.
    unless: 'metrics\.k8s\.io/v\w+: (?:received|Got) empty response'
    span: 3m
    evidence:
      - label: discovery fails for this group
finding:
  subject: API group {{ group }}
  title: API discovery keeps failing for {{ group }}/{{ version }}
  suspects: api-group {{ group }}
tests:
  - name: a controller keeps failing
    logs:
      - {container: shop/operator-0/manager, lines: &stale ['unable to retrieve the complete list of server APIs: widgets.example.test/v1: stale GroupVersion discovery: widgets.example.test/v1'], repeat: 30}
    expect: warning
    says: [oc describe apiservice v1.widgets.example.test]
  - name: an older wording
    paste: 'error: unable to retrieve the complete list of server APIs: widgets.example.test/v1beta1: the server is currently unable to handle the request'
    expect: error
  - name: it passes within a minute
    logs:
      - {container: shop/operator-0/manager, lines: *stale, repeat: 30, from: 2m}
      - {container: shop/operator-0/manager, lines: [Starting controllers], from: 1h}
    expect: quiet
  - name: a metrics adapter has nothing to offer
    paste: |
      unable to retrieve the complete list of server APIs: external.metrics.k8s.io/v1beta1: received empty response for: external.metrics.k8s.io/v1beta1
    expect: quiet
