name: the wildcard certificate of the routers has expired
version: 4.18.0
objects:
  - kind: Secret
    metadata: {namespace: openshift-ingress, name: wildcard}
    data: {tls.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSG1NSUdab0FNQ0FRSUNBUUV3QlFZREsyVndNQjB4R3pBWkJnTlZCQU1NRWlvdVlYQndjeTVsZUdGdGNHeGwKTG1OdmJUQWVGdzB5TVRBMk1ERXdNREF3TURCYUZ3MHlNekEyTURFd01EQXdNREJhTUIweEd6QVpCZ05WQkFNTQpFaW91WVhCd2N5NWxlR0Z0Y0d4bExtTnZiVEFxTUFVR0F5dGxjQU1oQU4xZW1kZTdEOHZTR25Bb1YzVDhOcnNSCjQrQVJGbkxkaVo4OFJLUTNlaXpnTUFVR0F5dGxjQU5CQUhXNkI0aU4vdDE5T0VNZ25MRUVoM08xS0pHN0ZrOXIKbGJOZ2ZpczlUSG1TTW8rR1Q5TEFwTjBuK2xYc0xveTl1YTlNeGphOVBBOVJuREQzdmlkUnRBdz0KLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=}
  - {kind: IngressController, metadata: {namespace: openshift-ingress-operator, name: default}, spec: {defaultCertificate: {name: wildcard}}}
  - kind: ClusterOperator
    metadata: {name: authentication}
    status:
      conditions:
        - type: Available
          status: "False"
          reason: Error
          lastTransitionTime: ago(35m)
          message: 'OAuthServerRouteEndpointAccessibleControllerAvailable: Get "https://oauth-openshift.apps.example.com/healthz": x509: certificate has expired or is not yet valid: current time 2025-06-15T11:00:00Z is after 2023-06-01T00:00:00Z'
        - type: Degraded
          status: "True"
          reason: RouterCerts_InvalidServerCertRouterCerts
          lastTransitionTime: ago(35m)
          message: 'RouterCertsDegraded: certificate could not validate route hostname oauth-openshift.apps.example.com: x509: certificate has expired or is not yet valid: current time 2025-06-15T11:00:00Z is after 2023-06-01T00:00:00Z'
  - kind: ClusterOperator
    metadata: {name: console}
    status:
      conditions:
        - type: Degraded
          status: "True"
          reason: Error
          lastTransitionTime: ago(35m)
          message: 'RouteHealthDegraded: failed to GET route: Get "https://console-openshift-console.apps.example.com/healthz": x509: certificate has expired or is not yet valid: current time 2025-06-15T11:00:00Z is after 2023-06-01T00:00:00Z'
first: certificate-expired
culprit: wildcard
proof: has expired
explains: [router-certs-invalid, oauth-route-unreachable, operator-unavailable, operator-degraded]
