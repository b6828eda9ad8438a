format: 1
id: cert-manager-issuer-not-ready
title: A cert-manager issuer cannot sign
severity: error
explanation: >-
  The issuer cannot register with its ACME server, log in to Vault, or read its CA's key. No certificate that names it
  is issued or renewed, though those already issued stay Ready until they expire.
remedy: Correct the server or the credentials that the message names in {{ kind }} {{ name }}.
risk: disruptive
references:
  - cert-manager/cert-manager pkg/issuer/acme/setup.go
  - cert-manager/cert-manager pkg/issuer/ca
  - cert-manager/cert-manager pkg/issuer/vault/setup.go

select:
  - objects: [Issuer.cert-manager.io, ClusterIssuer.cert-manager.io]
    each: conditions
    when: item.type == 'Ready' && item.status == 'False'
    evidence:
      - {field: item.message, label: why it cannot sign}

finding:
  title: "{{ kind }} {{ name }} cannot sign: {{ gist(message) }}"
  grace: 5m
  breaks: object
  variants:
    - when: message.matches('secrets? .*not found')
      remedy: >-
        Create the Secret in {{ namespace ?? "cert-manager's own namespace" }}, which is where this {{ kind }} looks
        for it.
      risk: disruptive
    - when: message.contains('x509')
      refines: true
      remedy: >-
        Put the CA of the server, or of the proxy in between, in the issuer's caBundle. Or give the operator a trusted
        CA ConfigMap through TRUSTED_CA_CONFIGMAP_NAME in its Subscription.
      risk: disruptive
    - when: message.matches('i/o timeout|no such host|connection refused|deadline exceeded|unreachable')
      remedy: Check the server's address, and the DNS, proxy and firewall between cert-manager's pod and it.
      risk: read-only

tests:
  - name: the CA's Secret is in the wrong namespace
    objects:
      - {apiVersion: cert-manager.io/v1, kind: ClusterIssuer, metadata: {name: corp}, status: {conditions: [{type: Ready, status: 'False', reason: ErrGetKeyPair, lastTransitionTime: ago(1h), message: 'Error getting keypair for CA issuer: secrets "corp-ca" not found'}]}}
    expect: error
    says: [cert-manager's own namespace]
  - name: it is registered
    objects:
      - {apiVersion: cert-manager.io/v1, kind: Issuer, metadata: {namespace: shop, name: acme}, status: {conditions: [{type: Ready, status: 'True', reason: ACMEAccountRegistered}]}}
    expect: quiet
