format: 1
id: mesh-config-rejected
title: Envoy rejects the configuration that istiod sends
severity: error
explanation: >-
  An EnvoyFilter, Gateway or other mesh resource yields configuration that Envoy does not accept. Running proxies keep
  their last good one and miss later changes, and new ones never become ready.
remedy: >-
  Find the resource behind the listener, cluster or route that the message names, starting with the newest of `oc get
  envoyfilters,gateways.networking.istio.io,virtualservices,destinationrules -A`, and correct it. Do not restart
  working proxies until then.
risk: disruptive
references:
  - istio/istio pkg/xds/server.go
  - istio/istio pilot/cmd/pilot-agent/status/ready/probe.go

select:
  - messages:
      - 'ADS:\w+: ACK ERROR \S+ (?P<why>.*)'
      - 'gRPC config for type.googleapis.com/\S+ rejected: (?P<why>.*)'
    channels: logs
    containers: [discovery, istio-proxy]
    keyed_by: []
    # It is logged once for each push, and a quiet mesh pushes about twice an hour.
    count: 2
    window: 35m
    evidence:
      - label: Envoy rejects this

finding:
  subject: the mesh's Envoy configuration
  title: "Envoy rejects the mesh's configuration: {{ gist(why) }}"

tests:
  - name: two filter chains match alike
    logs:
      - container: istio-system/istiod-0/discovery
        lines: &nack ['warn ads ADS:LDS: ACK ERROR gateway-0.istio-system-7 Internal:Error adding/updating listener(s) 0.0.0.0_8443: multiple filter chains with the same matching rules are defined']
        repeat: 4
    expect: warning
    cites: [0.0.0.0_8443]
  - name: it was corrected hours ago
    logs:
      - {container: istio-system/istiod-0/discovery, lines: *nack, repeat: 4, from: 4h, until: 3h}
    expect: recovered
