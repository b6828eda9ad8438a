name: a crash of the ingress operator, which serves no route, is not why one fails
version: 4.18.1
objects:
  - kind: Pod
    metadata: {name: operator-x7k2p, namespace: openshift-ingress-operator}
    spec: {nodeName: master-0}
    status:
      phase: Running
      conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(25m)}]
      containerStatuses:
        - {name: operator, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m)}}}
  - kind: ClusterOperator
    metadata: {name: console}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(20m)
          message: >-
            RouteHealthDegraded: failed to GET route (https://console.example.com): EOF
first: console-route-unhealthy
culprit: console
proof: failed to GET route
apart: [crash-loop]
