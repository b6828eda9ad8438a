format: 1
id: cert-manager-order-refused
title: An ACME CA refuses an order
severity: error
explanation: >-
  The CA has hit a rate limit, will not issue for the name, or could not validate it. cert-manager tries again after
  an hour, and doubles the wait each time, while the old certificate runs out. Orders of a certificate that has since
  been issued count as recovered.
remedy: >-
  Correct what the CA names, and try it against the CA's staging server first, since failures count towards its
  limits. Then renew with `cmctl renew -n {{ namespace }} {{ certificate }}`.
risk: disruptive
references:
  - cert-manager/cert-manager pkg/controller/acmeorders/sync.go
  - cert-manager/cert-manager pkg/controller/acmechallenges/sync.go

select:
  - objects: [Order.acme.cert-manager.io, Challenge.acme.cert-manager.io]
    let:
      order: "kind == 'Order' ? object : get('Order.acme.cert-manager.io', namespace, object.metadata.ownerReferences[0].name)"
      certificate: order.metadata.annotations['cert-manager.io/certificate-name']
      owner: get('Certificate.cert-manager.io', namespace, certificate)
      isIssued: owner.condition('Ready').status == 'True' && !has(owner.status.lastFailureTime)
    when: object.status.state in ['errored', 'invalid'] && reason != ''
    evidence:
      - {field: object.status.reason, label: what the CA answered}
  - messages: 'no configured challenge solvers can be used for this challenge'
    channels: events
    count: 1
    window: 3h
    when: object.status.state != 'valid'
    let:
      certificate: object.metadata.annotations['cert-manager.io/certificate-name']
    evidence:
      - label: no solver fits the name
    finding:
      title: The issuer has no solver for a name of certificate {{ certificate ?? 'in an order' }}
      remedy: Give the issuer a solver whose selector matches each name. A wildcard needs a dns01 solver.
      risk: disruptive

finding:
  subject: Certificate {{ namespace }}/{{ certificate }}
  title: "The CA refuses to issue {{ certificate ?? name }}: {{ gist(reason) }}"
  breaks: [object, 'Certificate.cert-manager.io {{ namespace }}/{{ certificate }}']
  variants:
    - when: isIssued
      state: recovered
    - when: reason.contains('rateLimited')
      title: The CA's rate limit stops certificate {{ certificate ?? name }}
      remedy: >-
        Wait until the time that the CA gives, and meanwhile find what keeps asking: two Certificates that share a
        Secret, or a tool that deletes it. Keep the Secret, since no new certificate can replace it now.
      risk: read-only

tests:
  - name: a rate limit
    objects:
      - {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {namespace: shop, name: web}, status: {lastFailureTime: ago(1h), conditions: [{type: Ready, status: 'True'}]}}
      - &order
        apiVersion: acme.cert-manager.io/v1
        kind: Order
        metadata: {namespace: shop, name: web-6-77, annotations: {cert-manager.io/certificate-name: web}}
        status: {state: errored, reason: 'Failed to create Order: 429 urn:ietf:params:acme:error:rateLimited: too many certificates already issued'}
    expect: error
    says: [rate limit]
  - name: the CA cannot reach the solver
    objects:
      - apiVersion: acme.cert-manager.io/v1
        kind: Challenge
        metadata: {namespace: shop, name: web-6-77-88, ownerReferences: [{apiVersion: acme.cert-manager.io/v1, kind: Order, name: web-6-77}]}
        status: {state: invalid, reason: 'Error accepting authorization: 400 urn:ietf:params:acme:error:connection: Timeout during connect (likely firewall problem)'}
    expect: error
  - name: it was issued later
    objects:
      - {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {namespace: shop, name: web}, status: {conditions: [{type: Ready, status: 'True'}]}}
      - *order
    expect: recovered
