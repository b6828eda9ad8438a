name: a control-plane container panics, and its operator and the cluster version fail
objects:
  - kind: Pod
    metadata: {namespace: openshift-kube-controller-manager, name: kube-controller-manager-cp-9, annotations: {kubernetes.io/config.mirror: abc}}
    spec: {nodeName: cp-9, hostNetwork: true}
    status:
      phase: Running
      conditions: [{type: Ready, status: "False", lastTransitionTime: ago(40m)}]
      containerStatuses:
        - {name: cluster-policy-controller, ready: false, restartCount: 11, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 2, finishedAt: ago(3m)}}}
  - kind: ClusterOperator
    metadata: {name: kube-controller-manager}
    status:
      conditions:
        - type: Degraded
          status: "True"
          lastTransitionTime: ago(37m)
          message: 'StaticPodsDegraded: pod/kube-controller-manager-cp-9 container "cluster-policy-controller" is waiting: CrashLoopBackOff: back-off 5m0s'
  - kind: ClusterVersion
    metadata: {name: version}
    status:
      history: [{state: Completed, version: 4.18.2}]
      conditions: [{type: Failing, status: "True", lastTransitionTime: ago(30m), message: Cluster operator kube-controller-manager is degraded}]
logs:
  - container: openshift-kube-controller-manager/kube-controller-manager-cp-9/cluster-policy-controller
    previous: true
    lines: ["panic: runtime error: index out of range [1] with length 1", "goroutine 77 [running]:"]
    from: 3m
    until: 3m
first: process-panic
culprit: cluster-policy-controller
proof: index out of range
explains: [crash-loop, static-pod-crashing, operator-degraded, cvo-waiting-on-operator]
