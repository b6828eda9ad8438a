name: a dead proxy is one fault, whatever was sent to it
version: 4.18.1
objects:
  - kind: ClusterOperator
    metadata: {name: authentication}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(20m)
          message: >-
            OAuthServerRouteEndpointAccessibleControllerDegraded: Get "https://oauth-openshift.apps.example.com/healthz": proxyconnect tcp: dial tcp 10.9.9.9:3128: connect: connection refused
first: proxy-unreachable
proof: '10.9.9.9:3128'
explains: [proxy-intercepts-internal]
roots: 1
