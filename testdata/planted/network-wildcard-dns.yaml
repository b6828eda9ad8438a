name: the wildcard record was deleted
version: 4.18.1
objects:
  - kind: ClusterOperator
    metadata: {name: authentication}
    status:
      conditions:
        - type: Available
          status: 'False'
          lastTransitionTime: ago(40m)
          message: >-
            OAuthServerRouteEndpointAccessibleControllerAvailable: Get "https://oauth-openshift.apps.demo.example.com/healthz": dial tcp: lookup oauth-openshift.apps.demo.example.com on 172.30.0.10:53: no such host
  - kind: ClusterOperator
    metadata: {name: console}
    status:
      conditions:
        - type: Available
          status: 'False'
          lastTransitionTime: ago(40m)
          message: >-
            RouteHealthAvailable: failed to GET route (https://console-openshift-console.apps.demo.example.com): dial tcp: lookup console-openshift-console.apps.demo.example.com on 172.30.0.10:53: no such host
  - kind: ClusterOperator
    metadata: {name: ingress}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(35m)
          message: >-
            CanaryChecksSucceeding=False (CanaryChecksRepetitiveFailures: Canary route checks for the default ingress controller are failing)
first: apps-wildcard-missing
culprit: apps.demo.example.com
proof: no such host
explains: [console-route-unhealthy, ingress-canary-failing, operator-unavailable, operator-degraded]
