format: 1
id: cert-manager-http-challenge-stuck
title: An ACME HTTP-01 challenge does not complete
severity: error
explanation: >-
  cert-manager serves a token through a temporary pod and Ingress, and fetches it itself on port 80 before it asks the
  CA. It waits for ever if the name does not lead to that Ingress from inside the cluster. It is harmless for the
  first minutes.
remedy: >-
  Check that {{ object.spec.dnsName }} resolves to the routers from inside the cluster too, and that port 80 is open.
  A 404 or 503 means that the solver is not routed: compare its ingress class, and look at it with `oc -n
  {{ namespace }} get pods,ingress,routes -l acme.cert-manager.io/http01-solver=true`.
risk: read-only
references:
  - cert-manager/cert-manager pkg/issuer/acme/http/http.go
  - https://github.com/cert-manager/cert-manager/issues/3261

select:
  - objects: Challenge.acme.cert-manager.io
    let:
      order: get('Order.acme.cert-manager.io', namespace, object.metadata.ownerReferences[0].name)
      certificate: firstOf(order.metadata.annotations['cert-manager.io/certificate-name'], name.extract(r'^(.*?)(?:-\w+)?-\d+-\d+$'))
      solver: objects('Pod', namespace).filter(pod, pod.metadata.ownerReferences[0].name == name)[0].metadata.name
    when: object.spec.type.upperAscii() == 'HTTP-01' && object.status.state in ['', 'pending'] && reason != ''
    evidence:
      - {field: object.status.reason, label: why the challenge waits}

finding:
  title: "The HTTP-01 check for {{ object.spec.dnsName }} does not pass: {{ gist(reason) }}"
  since: object.metadata.creationTimestamp
  grace: 10m
  breaks: [object, 'Certificate.cert-manager.io {{ namespace }}/{{ certificate }}']
  suspects: Pod {{ namespace }}/{{ solver }}
  variants:
    - when: "!object.status.presented || reason.contains('503')"
      role: symptom

tests:
  - name: no router takes the solver's Ingress
    objects:
      - {apiVersion: acme.cert-manager.io/v1, kind: Order, metadata: {namespace: shop, name: web-1-77, annotations: {cert-manager.io/certificate-name: web}}}
      - {kind: Pod, metadata: {namespace: shop, name: cm-acme-http-solver-x2k4p, ownerReferences: [{apiVersion: acme.cert-manager.io/v1, kind: Challenge, name: web-1-77-88}]}}
      - apiVersion: acme.cert-manager.io/v1
        kind: Challenge
        metadata: {namespace: shop, name: web-1-77-88, creationTimestamp: ago(1h), ownerReferences: [{apiVersion: acme.cert-manager.io/v1, kind: Order, name: web-1-77}]}
        spec: &spec {type: HTTP-01, dnsName: shop.example.com}
        status: {state: pending, presented: true, reason: "Waiting for HTTP-01 challenge propagation: wrong status code '503', expected '200'"}
    expect: error
    cites: ["'503'"]
  - name: it passed
    objects:
      - {apiVersion: acme.cert-manager.io/v1, kind: Challenge, metadata: {namespace: shop, name: web-1-77-88}, spec: *spec, status: {state: valid, reason: Successfully authorized domain}}
    expect: quiet
