name: a deny-all policy in a platform namespace looks like an API outage
version: 4.18.1
objects:
  - {kind: NetworkPolicy, metadata: {name: deny-all, namespace: openshift-insights, creationTimestamp: ago(45m)}, spec: {podSelector: {}, policyTypes: [Ingress, Egress]}}
  - kind: Pod
    metadata: {name: insights-operator-5d8f7c9b4-b7x2k, namespace: openshift-insights}
    spec: {nodeName: master-0, hostNetwork: false}
    status:
      phase: Running
      conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
      containerStatuses:
        - name: insights-operator
          ready: false
          restartCount: 11
          state: {waiting: {reason: CrashLoopBackOff}}
          lastState: {terminated: {exitCode: 1, finishedAt: ago(2m)}}
logs:
  - {container: openshift-insights/insights-operator-5d8f7c9b4-b7x2k/insights-operator, previous: true, lines: ['Get "https://172.30.0.1:443/api/v1/namespaces/openshift-insights/pods": dial tcp 172.30.0.1:443: i/o timeout'], repeat: 8, from: 6m, until: 2m}
first: networkpolicy-blocks-platform
culprit: deny-all
proof: Egress
explains: [apiserver-unreachable, crash-loop]
