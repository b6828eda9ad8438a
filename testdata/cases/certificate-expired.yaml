tests:
  - name: the routers' certificate, with its clients' errors
    objects:
      - kind: Secret
        metadata: {namespace: openshift-ingress, name: wildcard}
        data: {tls.crt: &wildcard LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSG1NSUdab0FNQ0FRSUNBUUV3QlFZREsyVndNQjB4R3pBWkJnTlZCQU1NRWlvdVlYQndjeTVsZUdGdGNHeGwKTG1OdmJUQWVGdzB5TVRBMk1ERXdNREF3TURCYUZ3MHlNekEyTURFd01EQXdNREJhTUIweEd6QVpCZ05WQkFNTQpFaW91WVhCd2N5NWxlR0Z0Y0d4bExtTnZiVEFxTUFVR0F5dGxjQU1oQU1SM1NZR1lJeTFUTGRsUFBZQ1JFNVY5CnUrL0toRXh4WHg3Ky84NlBSQXA4TUFVR0F5dGxjQU5CQUt0dHgzT0wrZDZzOWlzOGZDWHBOb0V4cGs2SkFKSmkKSVNrdndPUU5rWW4wKzlMVlBXY2VKeTIxdzhpdWxsTjBLQVhpcWV3ZmhJR1I1ZFMrT211MGxBMD0KLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQotLS0tLUJFR0lOIENFUlRJRklDQVRFLS0tLS0KTUlIRk1IbWdBd0lCQWdJQkFUQUZCZ01yWlhBd0RURUxNQWtHQTFVRUF3d0NZMkV3SGhjTk1qQXdNVEF4TURBdwpNREF3V2hjTk5EQXdNVEF4TURBd01EQXdXakFOTVFzd0NRWURWUVFEREFKallUQXFNQVVHQXl0bGNBTWhBTVIzClNZR1lJeTFUTGRsUFBZQ1JFNVY5dSsvS2hFeHhYeDcrLzg2UFJBcDhNQVVHQXl0bGNBTkJBTVRTQnNOZ0VtcE8KTzJjdjIyMHZTazc2NEFHZncwVUV2UDNIUjVRQUovOVpEUWIxZTJPaVlpbEV0dk5INGtsRjBMdVg4QW1md3piNApoVlV1TTI5cnZBOD0KLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=}
      - {kind: IngressController, metadata: {namespace: openshift-ingress-operator, name: default}, spec: {defaultCertificate: {name: wildcard}}}
    logs:
      - container: shop/web-0/web
        lines:
          - 'Get "https://oauth-openshift.apps.example.com/healthz": x509: certificate has expired or is not yet valid: current time 2025-06-15T11:00:00Z is after 2023-06-01T00:00:00Z'
        repeat: 30
    expect: error
    findings: 1
    subject: Secret openshift-ingress/wildcard
    cites: ['tls.crt', 'is after', 'name: wildcard']
    says: ['*.apps.example.com']
  - name: a mounted one that nobody has rejected
    objects:
      - kind: Secret
        metadata: {namespace: shop, name: tls, annotations: {service.beta.openshift.io/originating-service-name: web}}
        data: {tls.crt: *wildcard}
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, spec: {volumes: [{secret: {secretName: tls}}]}, status: {phase: Running}}
    expect: warning
    says: ['delete secret tls']
  - name: an etcd member
    objects:
      - kind: Secret
        metadata: {namespace: openshift-etcd, name: etcd-peer-master-0}
        data: {tls.crt: *wildcard}
      - {kind: Node, metadata: {name: master-0}}
    expect: error
    never_says: [certificate-not-after]
  - name: leftovers and old revisions
    objects:
      - kind: Secret
        metadata: {namespace: openshift-etcd, name: etcd-peer-master-9}
        data: {tls.crt: *wildcard}
      - kind: Secret
        metadata: {namespace: openshift-kube-apiserver, name: etcd-client-3}
        data: {tls.crt: *wildcard}
      - kind: Secret
        metadata: {namespace: shop, name: tls}
        data: {tls.crt: *wildcard}
    expect: quiet
  - name: a bundle with nothing valid left
    empty: [Secret]
    objects:
      - kind: ConfigMap
        metadata: {namespace: shop, name: trust}
        data: {ca-bundle.crt: "-----BEGIN CERTIFICATE-----\nMIHOMIGBoAMCAQICAQEwBQYDK2VwMBExDzANBgNVBAMMBm9sZC1jYTAeFw0yMTAx\nMDEwMDAwMDBaFw0yMzAxMDEwMDAwMDBaMBExDzANBgNVBAMMBm9sZC1jYTAqMAUG\nAytlcAMhAMR3SYGYIy1TLdlPPYCRE5V9u+/KhExxXx7+/86PRAp8MAUGAytlcANB\nAG0v6oH4DY98zCk0WDC5ILcRaA0X1MFZaAbhzDPsuGiPRnfDU7edAWKS0LdWTM67\nj2Y4TiIwDoI2JYoJa0Sqhg8=\n-----END CERTIFICATE-----\n"}
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, spec: {volumes: [{projected: {sources: [{configMap: {name: trust}}]}}]}, status: {phase: Running}}
    expect: warning
  - name: an expired root in a bundle
    empty: [Secret]
    objects:
      - kind: ConfigMap
        metadata: {namespace: shop, name: trust}
        data: {ca-bundle.crt: "-----BEGIN CERTIFICATE-----\nMIHOMIGBoAMCAQICAQEwBQYDK2VwMBExDzANBgNVBAMMBm9sZC1jYTAeFw0yMTAx\nMDEwMDAwMDBaFw0yMzAxMDEwMDAwMDBaMBExDzANBgNVBAMMBm9sZC1jYTAqMAUG\nAytlcAMhAMR3SYGYIy1TLdlPPYCRE5V9u+/KhExxXx7+/86PRAp8MAUGAytlcANB\nAG0v6oH4DY98zCk0WDC5ILcRaA0X1MFZaAbhzDPsuGiPRnfDU7edAWKS0LdWTM67\nj2Y4TiIwDoI2JYoJa0Sqhg8=\n-----END CERTIFICATE-----\n-----BEGIN CERTIFICATE-----\nMIHFMHmgAwIBAgIBATAFBgMrZXAwDTELMAkGA1UEAwwCY2EwHhcNMjAwMTAxMDAw\nMDAwWhcNNDAwMTAxMDAwMDAwWjANMQswCQYDVQQDDAJjYTAqMAUGAytlcAMhAMR3\nSYGYIy1TLdlPPYCRE5V9u+/KhExxXx7+/86PRAp8MAUGAytlcANBAMTSBsNgEmpO\nO2cv220vSk764AGfw0UEvP3HR5QAJ/9ZDQb1e2OiYilEtvNH4klF0LuX8Amfwzb4\nhVUuM29rvA8=\n-----END CERTIFICATE-----\n"}
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, spec: {volumes: [{configMap: {name: trust}}]}, status: {phase: Running}}
    expect: quiet
  - name: only the message
    paste: |
      Get "https://oauth-openshift.apps.example.com/healthz": x509: certificate has expired or is not yet valid: current time 2025-06-15T11:00:00Z is after 2023-06-01T00:00:00Z
    expect: error
    says: ['oauth-openshift.apps.example.com:443']
  - name: the wording without times
    paste: |
      Get https://api.example.com:6443/version: x509: certificate has expired or is not yet valid
    expect: error
    subject: api.example.com:6443
  - name: a wrong clock
    paste: |
      x509: certificate has expired or is not yet valid: current time 2025-06-15T03:00:00Z is before 2025-06-15T11:00:00Z
    expect: error
    says: ['clock is wrong']
  - name: a stray client
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, status: {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: ago(3h)}], containerStatuses: [{name: web, ready: true}]}}
    logs:
      - container: shop/web-0/web
        lines:
          - '"Unable to authenticate the request" err="x509: certificate has expired or is not yet valid"'
        repeat: 30
    expect: info
  - name: old log lines
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, status: {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: ago(3h)}], containerStatuses: [{name: web, ready: true}]}}
    logs:
      - container: shop/web-0/web
        lines:
          - 'Get "https://oauth-openshift.apps.example.com/healthz": x509: certificate has expired or is not yet valid: current time 2025-06-15T11:00:00Z is after 2023-06-01T00:00:00Z'
        repeat: 9
        until: 2h
    expect: recovered
  - name: a kubelet's own certificate
    paste: |
      Part of the existing bootstrap client certificate is expired: 2019-06-15 11:22:08 +0000 UTC
    expect: error
  - name: the service CA has a procedure of its own
    objects:
      - {kind: Secret, metadata: {namespace: openshift-service-ca, name: signing-key}, data: {tls.crt: *wildcard}}
    expect: error
    says: [delete secret signing-key, every pod]
