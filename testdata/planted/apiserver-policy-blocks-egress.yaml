name: a network policy looks like an API outage to one namespace
version: 4.16.4
objects:
  - {kind: NetworkPolicy, metadata: {namespace: shop, name: deny-all, creationTimestamp: ago(35m)}, spec: {podSelector: {}, policyTypes: [Egress]}}
  - kind: Pod
    metadata: {namespace: shop, name: sync}
    spec: {nodeName: compute-a}
    status:
      phase: Running
      conditions: [{type: Ready, status: "False", lastTransitionTime: ago(30m)}]
      containerStatuses: [{name: sync, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m)}}}]
logs:
  - {container: shop/sync/sync, previous: true, lines: ['Get "https://172.30.0.1:443/api": dial tcp 172.30.0.1:443: i/o timeout'], repeat: 4, from: 4m, until: 2m}
first: networkpolicy-blocks-platform
culprit: deny-all
proof: Egress
explains: [apiserver-unreachable, crash-loop]
