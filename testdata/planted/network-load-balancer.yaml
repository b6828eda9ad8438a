name: without a load balancer, no route resolves
version: 4.18.1
objects:
  - kind: ClusterOperator
    metadata: {name: ingress}
    status:
      conditions:
        - type: Available
          status: 'False'
          lastTransitionTime: ago(50m)
          message: >-
            LoadBalancerReady=False (SyncLoadBalancerFailed: The service-controller component is reporting SyncLoadBalancerFailed events like: Error syncing load balancer: TooManyLoadBalancers)
  - kind: ClusterOperator
    metadata: {name: console}
    status:
      conditions:
        - type: Available
          status: 'False'
          lastTransitionTime: ago(45m)
          message: >-
            RouteHealthAvailable: failed to GET route (https://console-openshift-console.apps.demo.example.com): dial tcp: lookup console-openshift-console.apps.demo.example.com on 172.30.0.10:53: no such host
first: ingress-cloud-resources-failed
culprit: ingress
proof: TooManyLoadBalancers
explains: [apps-wildcard-missing, console-route-unhealthy, operator-unavailable]
