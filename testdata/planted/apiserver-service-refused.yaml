name: the API service refuses connections, and its clients crash or degrade
version: 4.16.4
objects:
  - kind: Pod
    metadata: {namespace: openshift-insights, name: insights-operator-7c9d8f6b5-q2w4x}
    spec: {nodeName: control-a}
    status:
      phase: Running
      conditions: [{type: Ready, status: "False", lastTransitionTime: ago(30m)}]
      containerStatuses: [{name: operator, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 255, finishedAt: ago(2m)}}}]
  - kind: ClusterOperator
    metadata: {name: monitoring}
    status:
      conditions:
        - {type: Degraded, status: "True", lastTransitionTime: ago(25m), message: 'reconciling Prometheus failed: Get "https://172.30.0.1:443/api/v1/namespaces/openshift-monitoring/secrets/grpc-tls": dial tcp 172.30.0.1:443: connect: connection refused'}
logs:
  - container: openshift-insights/insights-operator-7c9d8f6b5-q2w4x/operator
    previous: true
    lines: ['F0615 11:58:00.000000 1 start.go:90] Get "https://172.30.0.1:443/api?timeout=32s": dial tcp 172.30.0.1:443: connect: connection refused']
    from: 2m
first: apiserver-unreachable
culprit: '172.30.0.1:443'
proof: connection refused
explains: [crash-loop, operator-degraded]
