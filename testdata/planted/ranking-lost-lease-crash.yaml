name: a crash loop folds under the lost lease, and that under etcd
version: 4.18.1
objects:
  - kind: Pod
    metadata: {name: scheduler-master-0, namespace: openshift-kube-scheduler}
    spec: {nodeName: master-0}
    status:
      phase: Running
      conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(12m)}]
      containerStatuses:
        - {name: kube-scheduler, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m)}}}
logs:
  - {container: openshift-etcd/etcd-master-0/etcd, lines: ['{"level":"warn","msg":"slow fdatasync","took":"3.2s","expected-duration":"1s"}'], repeat: 150, from: 40m}
  - container: openshift-kube-scheduler/scheduler-master-0/kube-scheduler
    previous: true
    from: 2m
    lines:
      - 'E0101 00:00:00.000000 1 leaderelection.go:332] error retrieving resource lock kube-system/scheduler: context deadline exceeded'
      - 'I0101 00:00:00.000000 1 leaderelection.go:285] failed to renew lease kube-system/scheduler: timed out waiting for the condition'
      - 'F0101 00:00:00.000000 1 server.go:1] leaderelection lost'
first: etcd-slow-disk
culprit: etcd-master-0
proof: slow fdatasync
explains: [leader-lease-lost, crash-loop]
roots: 1
