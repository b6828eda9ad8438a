tests:
  - name: one certificate is issued, and one is being issued
    objects:
      - apiVersion: cert-manager.io/v1
        kind: ClusterIssuer
        metadata: {name: acme, creationTimestamp: ago(90d)}
        status: {conditions: [{type: Ready, status: 'True', reason: ACMEAccountRegistered, message: The ACME account was registered with the ACME server}]}
      - apiVersion: cert-manager.io/v1
        kind: Certificate
        metadata: {namespace: shop, name: web, creationTimestamp: ago(90d)}
        spec: {secretName: web-tls, issuerRef: &issuer {kind: ClusterIssuer, name: acme}}
        status: {revision: 2, conditions: [{type: Ready, status: 'True', reason: Ready, message: Certificate is up to date and has not expired}]}
      - apiVersion: acme.cert-manager.io/v1
        kind: Order
        metadata: {namespace: shop, name: web-2-77, creationTimestamp: ago(20d), annotations: {cert-manager.io/certificate-name: web}}
        status: {state: valid}
      - apiVersion: cert-manager.io/v1
        kind: Certificate
        metadata: {namespace: shop, name: api, creationTimestamp: ago(2m)}
        spec: {secretName: api-tls, issuerRef: *issuer}
        status:
          conditions:
            - {type: Issuing, status: 'True', reason: DoesNotExist, message: Issuing certificate as Secret does not exist, lastTransitionTime: ago(2m)}
            - {type: Ready, status: 'False', reason: DoesNotExist, message: Issuing certificate as Secret does not exist, lastTransitionTime: ago(2m)}
      - apiVersion: acme.cert-manager.io/v1
        kind: Challenge
        metadata: {namespace: shop, name: api-1-77-88, creationTimestamp: ago(2m)}
        spec: {type: DNS-01, dnsName: api.example.com, issuerRef: *issuer}
        status: {state: pending, presented: true, processing: true, reason: 'Waiting for DNS-01 challenge propagation: DNS record for "api.example.com" not yet propagated'}
