format: 1
id: proxy-intercepts-internal
title: Requests for the cluster's own addresses go to the proxy
severity: error
layer: infrastructure
component: Networking / cluster-network-operator
explanation: >-
  An address that `noProxy` does not cover is fetched through the proxy, which usually cannot reach the
  cluster's routes, nodes or cloud endpoints, or refuses to. Health checks and logins then fail.
remedy: >-
  Add {{ host ?? 'the address' }}, or better its domain or the machine network, to `spec.noProxy` with `oc
  edit proxy.config.openshift.io cluster`. The nodes reboot to apply it.
risk: disruptive
references:
  - openshift/cluster-authentication-operator pkg/controllers/proxyconfig/proxyconfig_controller.go
  - openshift/cluster-network-operator pkg/util/proxyconfig/no_proxy.go
  - openshift/openshift-docs modules/nw-proxy-configure-object.adoc
select:
  - messages: '(?:endpoint\("https?://(?<host>[^/":]+)[^"]*"\) )?missing in NO_PROXY'
    evidence:
      - label: it answers only without the proxy
  # Go reports a proxy's refusal as the bare status text.
  - messages: '"https?://(?<host>[^/":]+)[^" ]*": (?:proxyconnect tcp(?:: dial tcp (?<proxy>\S+:\d+))?|(?-i:Forbidden|Service Unavailable|Bad Gateway|Proxy Authentication Required))'
    let:
      settings: get('Proxy', 'cluster').spec
      clusterHasNone: has(get('Proxy', 'cluster').spec) && settings.httpProxy == '' && settings.httpsProxy == ''
    when: >-
      host.matches(r'^(api-int|oauth-openshift|console-openshift-console|canary-openshift-ingress-canary)\.')
      || host.matches(r'^(10|192\.168|172\.(1[6-9]|2[0-9]|3[01])|169\.254)\.[0-9.]+$')
      || host.matches(r'\.svc(\.cluster\.local)?$')
    evidence:
      - label: the request went to the proxy
finding:
  subject: Proxy cluster
  title: Requests for {{ host ?? 'an internal address' }} go to the proxy, which does not deliver them
  suspects: address {{ proxy }}
  variants:
    # The cluster's own list always has these names, so the proxy is one that the caller was given.
    - when: clusterHasNone || (namespace != '' && host.matches(r'^api-int\.|\.svc(\.cluster\.local)?$'))
      subject: '{{ origin }}'
      remedy: >-
        This caller has proxy settings of its own, so a change of the cluster's Proxy would not help. Add {{ host }}
        or its domain to the `NO_PROXY` that stands beside its `HTTPS_PROXY`.
      risk: disruptive
tests:
  - name: the authentication operator has tried both ways
    objects:
      - kind: ClusterOperator
        metadata: {name: authentication}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(1h)
              message: 'ProxyConfigControllerDegraded: failed to reach endpoint("https://oauth-openshift.apps.demo.example.com/healthz") missing in NO_PROXY(".svc") with error: Forbidden'
    expect: error
    says: [oauth-openshift.apps.demo.example.com]
  - name: the proxy refuses a route
    paste: 'Get "https://console-openshift-console.apps.demo.example.com": Service Unavailable'
    expect: error
  - name: a node's address
    paste: 'Get "https://10.1.0.10:6443/.well-known/oauth-authorization-server": proxyconnect tcp: EOF'
    expect: error
  - name: the proxy refuses telemetry
    paste: 'Post "https://infogw.api.openshift.com/upload": Forbidden'
    expect: quiet
  - name: a workload sends a service's name to its own proxy
    logs:
      - {container: shop/web-0/web, repeat: 20, lines: ['Get "https://db.shop.svc:8443/": Forbidden']}
    expect: warning
    says: [settings of its own]
    never_says: [reboot]
  - name: the cluster has no proxy
    objects:
      - {kind: Proxy, metadata: {name: cluster}, spec: {trustedCA: {name: ''}}}
    logs:
      - {container: shop/web-0/web, repeat: 20, lines: ['Get "https://10.1.0.10:8443/": Forbidden']}
    expect: warning
    never_says: [reboot]
  - name: the cluster's own proxy gets a node's address
    objects:
      - {kind: Proxy, metadata: {name: cluster}, spec: {httpProxy: 'http://192.0.2.8:3128', httpsProxy: 'http://192.0.2.8:3128'}}
    logs:
      - {container: shop/web-0/web, repeat: 20, lines: ['Get "https://10.1.0.10:8443/": Forbidden']}
    expect: warning
    says: [spec.noProxy]
