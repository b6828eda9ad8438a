format: 1
id: cert-manager-dns-challenge-stuck
title: An ACME DNS-01 challenge does not complete
severity: error
explanation: >-
  cert-manager writes a TXT record, and checks it at the zone's own name servers before it asks the CA. It waits for
  ever if the provider refuses the record, if the pod cannot reach those servers, or if it sees a private zone of the
  same name. It is harmless for the minutes in which a record spreads.
remedy: >-
  Look the record up from outside with `dig TXT _acme-challenge.{{ object.spec.dnsName }}`. If it is there, make
  cert-manager ask a resolver that it can reach and that sees the public zone: add --dns01-recursive-nameservers-only
  and --dns01-recursive-nameservers=ADDRESS:53 to spec.controllerConfig.overrideArgs with `oc edit certmanager
  cluster`. If it is not, the solver writes to the wrong zone.
risk: disruptive
references:
  - cert-manager/cert-manager pkg/controller/acmechallenges/sync.go
  - cert-manager/cert-manager pkg/issuer/acme/dns/util/wait.go
  - https://github.com/cert-manager/cert-manager/issues/3272

select:
  - objects: Challenge.acme.cert-manager.io
    let:
      order: get('Order.acme.cert-manager.io', namespace, object.metadata.ownerReferences[0].name)
      certificate: firstOf(order.metadata.annotations['cert-manager.io/certificate-name'], name.extract(r'^(.*?)(?:-\w+)?-\d+-\d+$'))
    when: object.spec.type.upperAscii() == 'DNS-01' && object.status.state in ['', 'pending'] && reason != ''
    evidence:
      - {field: object.status.reason, label: why the challenge waits}

finding:
  title: "The DNS-01 check for {{ object.spec.dnsName }} does not pass: {{ gist(reason) }}"
  since: object.metadata.creationTimestamp
  grace: 10m
  breaks: [object, 'Certificate.cert-manager.io {{ namespace }}/{{ certificate }}']
  variants:
    - when: "!object.status.presented"
      title: "cert-manager cannot write the DNS record for {{ object.spec.dnsName }}: {{ gist(reason) }}"
      remedy: >-
        Correct the dns01 solver of issuer {{ object.spec.issuerRef.name }}: its zone, and credentials that may change
        records there. A ClusterIssuer reads its Secrets from cert-manager's own namespace.
      risk: disruptive

tests:
  - name: a private zone hides the record
    objects:
      - {apiVersion: acme.cert-manager.io/v1, kind: Order, metadata: {namespace: shop, name: web-1-77, annotations: {cert-manager.io/certificate-name: web}}}
      - apiVersion: acme.cert-manager.io/v1
        kind: Challenge
        metadata: {namespace: shop, name: web-1-77-88, creationTimestamp: ago(1h), ownerReferences: [{apiVersion: acme.cert-manager.io/v1, kind: Order, name: web-1-77}]}
        spec: &spec {type: DNS-01, dnsName: shop.example.com, issuerRef: {name: acme}}
        status: {state: pending, presented: true, reason: 'Waiting for DNS-01 challenge propagation: DNS record for "shop.example.com" not yet propagated'}
    expect: error
    says: [dig TXT _acme-challenge.shop.example.com]
  - name: the provider refuses
    objects:
      - {apiVersion: acme.cert-manager.io/v1, kind: Challenge, metadata: {namespace: shop, name: web-1-77-88, creationTimestamp: ago(1h)}, spec: *spec, status: {state: pending, presented: false, reason: 'failed to change Route 53 record set: AccessDenied'}}
    expect: error
    says: [solver of issuer acme]
  - name: it passed
    objects:
      - {apiVersion: acme.cert-manager.io/v1, kind: Challenge, metadata: {namespace: shop, name: web-1-77-88}, spec: *spec, status: {state: valid, reason: Successfully authorized domain}}
    expect: quiet
