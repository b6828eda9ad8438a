name: a firewall drops the tunnel's packets while every pod is ready
version: 4.18.1
objects:
  - {kind: Node, metadata: {name: master-0}, status: {conditions: [{type: Ready, status: 'True'}]}}
  - kind: PodNetworkConnectivityCheck
    metadata: {name: network-check-source-worker-0-to-network-check-target-master-0, namespace: openshift-network-diagnostics}
    status:
      conditions:
        - type: Reachable
          status: 'False'
          lastTransitionTime: ago(40m)
          message: 'network-check-target-master-0: failed to establish a TCP connection to 10.128.0.4:8080: dial tcp 10.128.0.4:8080: i/o timeout'
  - {kind: Node, metadata: {name: master-1}, status: {conditions: [{type: Ready, status: 'True'}]}}
  - kind: PodNetworkConnectivityCheck
    metadata: {name: network-check-source-worker-0-to-network-check-target-master-1, namespace: openshift-network-diagnostics}
    status:
      conditions:
        - type: Reachable
          status: 'False'
          lastTransitionTime: ago(40m)
          message: 'network-check-target-master-1: failed to establish a TCP connection to 10.129.0.4:8080: dial tcp 10.129.0.4:8080: i/o timeout'
  - kind: ClusterOperator
    metadata: {name: openshift-apiserver}
    status:
      conditions:
        - type: Available
          status: 'False'
          lastTransitionTime: ago(38m)
          message: >-
            APIServicesAvailable: "route.openshift.io.v1" is not ready: an attempt failed with statusCode = 503
  - kind: ClusterOperator
    metadata: {name: ingress}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(33m)
          message: >-
            CanaryChecksSucceeding=False (CanaryChecksRepetitiveFailures)
  - kind: ClusterOperator
    metadata: {name: console}
    status:
      conditions:
        - type: Available
          status: 'False'
          lastTransitionTime: ago(35m)
          message: >-
            RouteHealthAvailable: failed to GET route (https://console-openshift-console.apps.demo.example.com): context deadline exceeded
first: overlay-blocked-or-mtu
culprit: network-check
proof: i/o timeout
explains: [operator-unavailable, ingress-canary-failing, console-route-unhealthy]
