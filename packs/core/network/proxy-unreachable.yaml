format: 1
id: proxy-unreachable
title: The proxy cannot be reached
severity: error
layer: infrastructure
component: Networking / cluster-network-operator
explanation: >-
  Every request that leaves the cluster fails at the proxy itself: image pulls, cloud calls and identity
  providers alike. Failures of telemetry and of the update service alone are left out.
remedy: >-
  Bring the proxy back or open the way to it. If its address has changed, correct it with `oc edit
  proxy.config.openshift.io cluster`, which reboots the nodes.
risk: disruptive
references:
  - golang/go src/net/http/transport.go
  - openshift/openshift-docs modules/nw-proxy-configure-object.adoc
select:
  - messages: 'proxyconnect tcp: dial tcp(?: (?<proxy>\S+:\d+): |: lookup (?<proxy_host>[\w.-]+))[^"\n]{0,60}'
    unless: ['(?:console|cloud)\.redhat\.com|api\.openshift\.com']
    let:
      settings: get('Proxy', 'cluster').spec
      clusterHasNone: has(get('Proxy', 'cluster').spec) && settings.httpProxy == '' && settings.httpsProxy == ''
    evidence:
      - label: the connection to the proxy fails
finding:
  subject: proxy {{ proxy ?? proxy_host }}
  title: The proxy at {{ proxy ?? proxy_host }} cannot be reached
  breaks: address {{ proxy ?? proxy_host }}
  variants:
    - when: clusterHasNone
      remedy: >-
        The cluster's Proxy names none, so this caller has a setting of its own, or one that is left from before.
        Bring that proxy back, or correct the `HTTPS_PROXY` of {{ origin }}.
      risk: disruptive
tests:
  - name: an operator cannot reach its cloud
    objects:
      - kind: ClusterOperator
        metadata: {name: image-registry}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(1h)
              message: 'Head "https://s3.example.com/bucket": proxyconnect tcp: dial tcp 192.0.2.8:3128: connect: connection refused'
    expect: error
    subject: proxy 192.0.2.8:3128
  - name: its name does not resolve
    paste: 'Get "https://quay.io/v2/": proxyconnect tcp: dial tcp: lookup proxy.example.com on 192.0.2.53:53: no such host'
    expect: error
  - name: telemetry alone
    paste: 'Post "https://console.redhat.com/api/ingress/v1/upload": proxyconnect tcp: dial tcp 192.0.2.8:3128: i/o timeout'
    expect: quiet
  - name: harmless lines alternate with harmful ones
    logs:
      - container: shop/web-1/web
        repeat: 20
        lines:
          - 'Get "https://quay.io/v2/": proxyconnect tcp: dial tcp 10.0.0.9:3128: i/o timeout'
          - 'Get "https://api.openshift.com/graph": proxyconnect tcp: dial tcp 10.0.0.9:3128: i/o timeout'
    expect: warning
  - name: one harmful line ends many harmless ones
    logs:
      - container: shop/web-1/web
        repeat: 20
        until: 2m
        lines: ['Get "https://api.openshift.com/graph": proxyconnect tcp: dial tcp 10.0.0.9:3128: i/o timeout']
      - container: shop/web-1/web
        from: 1m
        lines: ['Get "https://quay.io/v2/": proxyconnect tcp: dial tcp 10.0.0.9:3128: i/o timeout']
    expect: quiet
  - name: the cluster has no proxy
    objects:
      - {kind: Proxy, metadata: {name: cluster}, spec: {trustedCA: {name: ''}}}
    logs:
      - {container: shop/web-1/web, repeat: 20, lines: ['Get "https://quay.io/v2/": proxyconnect tcp: dial tcp 10.0.0.9:3128: i/o timeout']}
    expect: warning
    says: [a setting of its own]
    never_says: [oc edit proxy]
  - name: the cluster's own proxy is down
    objects:
      - {kind: Proxy, metadata: {name: cluster}, spec: {httpProxy: 'http://10.0.0.9:3128', httpsProxy: 'http://10.0.0.9:3128'}}
    logs:
      - {container: shop/web-1/web, repeat: 20, lines: ['Get "https://quay.io/v2/": proxyconnect tcp: dial tcp 10.0.0.9:3128: i/o timeout']}
    expect: warning
    says: [oc edit proxy]
