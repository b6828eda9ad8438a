format: 1
id: certificate-name-mismatch
title: A server's certificate is not valid for the name that its client uses
severity: error
explanation: >-
  The certificate was issued for other names, or DNS or a load balancer leads to the wrong server: the
  names that it does have tell which. Since 4.10 a name must also be a subject alternative name; the
  common name no longer counts. A few such errors while a server is being replaced are harmless.
remedy: >-
  If the certificate's names belong to another service, correct the DNS record or the load balancer's
  backends for {{ host ?? 'that name' }}. Otherwise issue it again with that name among its subject
  alternative names. This shows what is served:
  `openssl s_client -connect {{ host }}:{{ port ?? '443' }} </dev/null | openssl x509 -noout -ext subjectAltName`.
risk: disruptive
references:
  - https://github.com/okd-project/okd/issues/1090
  - golang/go src/crypto/x509/verify.go

select:
  - messages:
      - '(?::(?P<port>\d+)/\S* [\w :]*?)?x509: certificate is valid for (?P<names>.+?), not (?P<host>[\w.:-]*\w)'
      - 'x509: certificate is not valid for any names, but wanted to match (?P<host>[\w.-]*\w)'
      - '(?::(?P<port>\d+)/\S* [\w :]*?)?x509: certificate is valid for (?P<names>\d+ (?:names|IP SANs)), but none matched (?P<host>[\w.:-]*\w)'
      - "x509: cannot validate certificate for (?P<host>[0-9a-f.:]+) because it doesn't contain any IP SANs"
      - '(?:https://(?P<host>[\w.-]+)(?::(?P<port>\d+))?\S* [\w :]*?)?x509: certificate relies on legacy Common Name field'
    keyed_by: host
    count: 5
    span: 5m
    # Other checks report these with the webhook, the registry or the provider that they concern.
    unless: [failed calling webhook, conversion webhook for, pinging container registry, RouterCertsDegraded, failed to apply IDP, AuthenticationError, Error authenticating]
    evidence:
      - label: the certificate lacks this name

finding:
  subject: "{{ host }}"
  title: The certificate that {{ host ?? 'a server' }} presents is not valid for that name
  notes:
    - It is valid for {{ names }}.
  suspects: address {{ host }}

tests:
  - name: the apps name leads to the API server
    objects:
      - kind: ClusterOperator
        metadata: {name: console}
        status:
          conditions:
            - type: Degraded
              status: "True"
              lastTransitionTime: ago(40m)
              message: 'Get "https://console.apps.example.com:443/health": x509: certificate is valid for kubernetes, kubernetes.default, not console.apps.example.com'
    expect: error
    subject: console.apps.example.com
    says: ["kubernetes, kubernetes.default"]
  - name: a certificate without names
    paste: 'x509: certificate is not valid for any names, but wanted to match ldap.example.com'
    expect: error
  - name: an address that it does not list
    paste: "x509: cannot validate certificate for 10.0.0.7 because it doesn't contain any IP SANs"
    expect: error
  - name: only a common name
    paste: 'Post "https://vcenter.example.com/sdk": x509: certificate relies on legacy Common Name field, use SANs instead'
    expect: error
    subject: vcenter.example.com
  - name: twice, while a server was replaced
    logs:
      - {container: shop/web-0/web, repeat: 2, lines: ['x509: certificate is valid for 10.0.0.8, not 10.0.0.7']}
    expect: quiet
  - name: Go counts a long list of names
    paste: |
      Get "https://shop.example.com/": tls: failed to verify certificate: x509: certificate is valid for 105 names, but none matched shop.example.com
    expect: error
    says: ['105 names', 'shop.example.com:443']
