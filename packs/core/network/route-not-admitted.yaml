format: 1
id: route-not-admitted
title: No router admits a route
severity: warning
component: Networking / router
explanation: >-
  Every router that looked at the route has rejected it, so its host gets 503 or another route's pages.
  The usual reasons are an older route with the same host, and a certificate or key that does not
  validate. For a route of the platform it is an error. A route that one shard rejects and another admits
  is harmless. One that no router has looked at matches no ingress controller, which may be intended.
remedy: >-
  Correct what the router's message names in `oc -n {{ namespace }} edit route {{ name }}`.
risk: disruptive
references:
  - openshift/router pkg/router/controller/unique_host.go
  - openshift/router pkg/router/controller/extended_validator.go
  - openshift/router pkg/router/controller/host_admitter.go
select:
  - objects: Route
    let:
      refusing: "object.status.ingress.filter(i, i.conditions.exists(c, c.type == 'Admitted' && c.status == 'False'))"
      refusal: "refusing[0].conditions.filter(c, c.type == 'Admitted')[0]"
    when: size(refusing) > 0 && size(refusing) == size(object.status.ingress)
    evidence:
      - {field: refusal.message, label: the router rejects it}
      - {field: refusal.reason, label: its reason}
      - {field: object.spec.host, label: this host is not served}
    finding:
      title: "Route {{ namespace }}/{{ name }} is rejected: {{ firstOf(gist(refusal.message), refusal.reason) }}"
      since: refusal.lastTransitionTime
      variants:
        - when: refusal.reason == 'HostAlreadyClaimed'
          remedy: >-
            Find the older route with this host in `oc get routes -A`. Give one of the two another host or, within one
            namespace, another path.
          risk: disruptive
        - when: refusal.reason == 'ExtendedValidationFailed'
          remedy: >-
            Put a matching key, certificate and chain into spec.tls with `oc -n {{ namespace }} edit route {{ name }}`.
            The message says which of them is wrong.
          risk: disruptive
        - when: operatorOf(namespace) != null
          severity: error
  - objects: Route
    when: >-
      has(object.status) && has(object.metadata.uid) && size(object.status.ingress) == 0
      && age(object.metadata.creationTimestamp) > duration('10m')
    evidence:
      - {field: object.status, label: no router has written here}
    finding:
      title: No router has taken up Route {{ namespace }}/{{ name }}
      role: symptom
      since: object.metadata.creationTimestamp
      suspects: operator ingress
      remedy: >-
        Check that the routers run, and compare the labels of the route and its namespace with the selectors in
        `oc -n openshift-ingress-operator get ingresscontrollers -o yaml`.
      risk: read-only
      variants:
        - when: operatorOf(namespace) == null
          severity: info
finding:
  grace: 5m
  breaks: object

tests:
  - name: an older route has the host
    objects:
      - kind: Route
        metadata: {name: web, namespace: shop}
        spec: {host: shop.apps.example.com}
        status:
          ingress:
            - &claimed
              routerName: default
              conditions:
                - {type: Admitted, status: 'False', reason: HostAlreadyClaimed, lastTransitionTime: ago(2h), message: route old already exposes shop.apps.example.com and is older}
    expect: warning
    says: [route old already exposes, oc get routes -A]
  - name: the console's certificate does not validate
    objects:
      - kind: Route
        metadata: {name: console, namespace: openshift-console}
        status:
          ingress:
            - routerName: default
              conditions:
                - {type: Admitted, status: 'False', reason: ExtendedValidationFailed, lastTransitionTime: ago(1h), message: 'spec.tls.key: Invalid value: "redacted key data": tls: private key does not match public key'}
    expect: error
    says: [spec.tls]
  - name: another shard admits it
    objects:
      - kind: Route
        metadata: {name: web, namespace: shop}
        status:
          ingress:
            - *claimed
            - {routerName: internal, conditions: [{type: Admitted, status: 'True'}]}
    expect: quiet
  - name: a selector leaves out the login route
    objects:
      - {kind: Route, metadata: {name: oauth-openshift, namespace: openshift-authentication, uid: a, creationTimestamp: ago(3h)}, status: {ingress: []}}
    expect: warning
    says: [No router has taken up]
  - name: a user's route that no shard selects
    objects:
      - {kind: Route, metadata: {name: web, namespace: shop, uid: a, creationTimestamp: ago(3h)}, status: {}}
    expect: info
  - name: a manifest that was never applied
    objects:
      - {kind: Route, metadata: {name: web, namespace: shop, creationTimestamp: ago(3h)}, spec: {host: shop.apps.example.com}}
    expect: quiet
