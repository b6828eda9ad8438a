format: 1
id: cert-manager-issuer-missing
title: A certificate request names an issuer that does not exist
severity: error
explanation: >-
  An issuerRef without a kind means an Issuer in the request's own namespace, never a ClusterIssuer. The request stays
  pending, and the Certificate says only that it is being issued.
remedy: >-
  Compare the reference with `oc -n {{ namespace }} get issuers,clusterissuers`, and correct issuerRef in Certificate
  {{ certificate }}, or the annotation that it is made from.
risk: disruptive
references:
  - cert-manager/cert-manager pkg/controller/certificaterequests/sync.go

select:
  - objects: CertificateRequest.cert-manager.io
    each: conditions
    let:
      issuer: object.spec.issuerRef.name
      certificate: object.metadata.annotations['cert-manager.io/certificate-name']
    when: item.type == 'Ready' && item.status == 'False' && message.matches('Referenced "[A-Za-z]*Issuer" not found')
    evidence:
      - {field: item.message, label: the request waits}
      - {field: object.spec.issuerRef, label: for this issuer}

finding:
  title: Certificate {{ certificate ?? name }} names {{ object.spec.issuerRef.kind ?? 'Issuer' }} {{ issuer }}, which does not exist
  notes: >-
    {{ has(get('ClusterIssuer.cert-manager.io', issuer).metadata) ? 'A ClusterIssuer has that name, so the kind is wrong.' : '' }}
  grace: 5m
  breaks: [object, 'Certificate.cert-manager.io {{ namespace }}/{{ certificate }}']

tests:
  - name: the kind is left out
    objects:
      - {apiVersion: cert-manager.io/v1, kind: ClusterIssuer, metadata: {name: acme}}
      - apiVersion: cert-manager.io/v1
        kind: CertificateRequest
        metadata: {namespace: shop, name: web-1, annotations: {cert-manager.io/certificate-name: web}}
        spec: {issuerRef: {name: acme, kind: ''}}
        status: {conditions: [{type: Ready, status: 'False', reason: Pending, lastTransitionTime: ago(1h), message: 'Referenced "Issuer" not found: issuer.cert-manager.io "acme" not found'}]}
    expect: error
    says: [the kind is wrong]
  - name: it waits for its order
    objects:
      - {apiVersion: cert-manager.io/v1, kind: CertificateRequest, metadata: {namespace: shop, name: web-1}, status: {conditions: [{type: Ready, status: 'False', reason: Pending, message: 'Waiting on certificate issuance from order shop/web-1-77: "pending"'}]}}
    expect: quiet
