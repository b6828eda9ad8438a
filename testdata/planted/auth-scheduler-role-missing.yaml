name: the scheduler loses its role, then its lease
version: 4.18.0
objects:
  - {kind: Pod, metadata: {namespace: openshift-kube-scheduler, name: openshift-kube-scheduler-master-7}, status: {phase: Running, conditions: [{type: Ready, status: "False", lastTransitionTime: ago(40m)}], containerStatuses: [{name: kube-scheduler, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(1m)}}}]}}
  - kind: ClusterOperator
    metadata: {name: kube-scheduler}
    status:
      conditions:
        - type: Degraded
          status: "True"
          reason: StaticPods_Error
          lastTransitionTime: ago(35m)
          message: 'StaticPodsDegraded: pod/openshift-kube-scheduler-master-7 container "kube-scheduler" is waiting: CrashLoopBackOff: back-off 5m0s restarting failed container'
logs:
  - container: openshift-kube-scheduler/openshift-kube-scheduler-master-7/kube-scheduler
    lines:
      - 'error retrieving resource lock openshift-kube-scheduler/kube-scheduler: leases.coordination.k8s.io "kube-scheduler" is forbidden: User "system:kube-scheduler" cannot get resource "leases" in API group "coordination.k8s.io" in the namespace "openshift-kube-scheduler": RBAC: clusterrole.rbac.authorization.k8s.io "system:kube-scheduler" not found'
    previous: true
    repeat: 20
    from: 4m
    until: 62s
  - container: openshift-kube-scheduler/openshift-kube-scheduler-master-7/kube-scheduler
    lines:
      - 'failed to renew lease openshift-kube-scheduler/kube-scheduler: context deadline exceeded'
    previous: true
    from: 61s
first: rbac-bootstrap
culprit: kube-scheduler
proof: '"system:kube-scheduler" not found'
explains: [leader-lease-lost, crash-loop, operator-degraded]
