name: a policy webhook without pods keeps the console from being replaced
version: 4.16.4
objects:
  - kind: Deployment
    metadata: {namespace: openshift-console, name: console, creationTimestamp: ago(30d)}
    spec: {replicas: 2}
    status:
      replicas: 0
      conditions:
        - {type: Available, status: "False", lastTransitionTime: ago(40m), message: Deployment does not have minimum availability.}
        - {type: ReplicaFailure, status: "True", reason: FailedCreate, lastTransitionTime: ago(40m), message: &failed 'Internal error occurred: failed calling webhook "check.policy.example.test": failed to call webhook: Post "https://gate.policy.svc:443/check?timeout=10s": no endpoints available for service "gate"'}
  - kind: ClusterOperator
    metadata: {name: console}
    status:
      conditions:
        - {type: Available, status: "False", lastTransitionTime: ago(38m), message: 'DeploymentAvailable: 0 replicas available for console deployment'}
events:
  - {about: ReplicaSet/openshift-console/console-6d5f7c9b8, reason: FailedCreate, count: 14, from: 40m, message: *failed}
first: webhook-unreachable
culprit: gate
proof: no endpoints available
explains: [workload-stuck, operator-unavailable]
