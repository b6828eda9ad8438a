format: 1
name: cert-manager
title: cert-manager
covers: >-
  ACME challenges that do not complete, orders that the CA refuses, issuers that are missing or cannot sign, and
  the pods that wait for a certificate.
references:
  - cert-manager/cert-manager pkg/controller

products:
  - name: cert-manager
    namespaces: [cert-manager, cert-manager-operator]
    groups: [cert-manager.io, acme.cert-manager.io]
    component: cert-manager

health:
  - kind: Order.acme.cert-manager.io
    field: status.state
    healthy: [valid]
    progressing: [pending, ready, processing]
    failed: [invalid, errored, expired]
    message: status.reason
  - kind: Challenge.acme.cert-manager.io
    field: status.state
    healthy: [valid]
    progressing: [pending, ready, processing]
    failed: [invalid, errored, expired]
    message: status.reason

edges:
  - {from: Issuer.cert-manager.io, field: spec.ca.secretName, to: Secret}
  - {from: Issuer.cert-manager.io, field: spec.acme.externalAccountBinding.keySecretRef.name, to: Secret}
  - {from: Issuer.cert-manager.io, field: spec.vault.auth.tokenSecretRef.name, to: Secret}

noise:
  - messages: [re-queuing item due to optimistic locking, the object has been modified, in work queue no longer exists]
    because: Several controllers update each Certificate, and finished orders are deleted while still queued.
