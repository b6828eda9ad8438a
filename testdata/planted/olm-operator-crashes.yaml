name: an add-on's manager runs out of memory, so its ClusterServiceVersion never succeeds
first: container-oom-killed
culprit: widgets-manager
proof: OOMKilled
explains: [csv-install-failed]
objects:
  - kind: Deployment
    metadata: {name: widgets-manager, namespace: widgets, creationTimestamp: ago(2h)}
    spec: {replicas: 1}
    status:
      replicas: 1
      unavailableReplicas: 1
      conditions:
        - {type: Available, status: 'False', reason: MinimumReplicasUnavailable, message: Deployment does not have minimum availability., lastTransitionTime: ago(2h)}
  - kind: Pod
    metadata:
      name: widgets-manager-6d8f7c9b5d-x7k2p
      namespace: widgets
      creationTimestamp: ago(2h)
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: widgets-manager-6d8f7c9b5d, controller: true}]
    spec: {containers: [{name: manager, resources: {limits: {memory: 64Mi}}}]}
    status:
      phase: Running
      conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(2h)}]
      containerStatuses:
        - name: manager
          ready: false
          restartCount: 27
          state: {waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container=manager}}
          lastState: {terminated: {reason: OOMKilled, exitCode: 137, startedAt: ago(3m), finishedAt: ago(2m)}}
  - kind: ClusterServiceVersion
    metadata: {name: widgets.v1.2.0, namespace: widgets, creationTimestamp: ago(2h)}
    status:
      phase: Installing
      reason: InstallWaiting
      message: 'installing: waiting for deployment widgets-manager to become ready: deployment "widgets-manager" not available: Deployment does not have minimum availability.'
      lastTransitionTime: ago(2m)
      conditions:
        - {phase: Failed, reason: InstallCheckFailed, message: install timeout, lastTransitionTime: ago(115m)}
        - {phase: Installing, reason: InstallWaiting, lastTransitionTime: ago(2m)}
