name: the registry crashes on a full volume
version: 4.18.1
objects:
  - kind: ClusterOperator
    metadata: {name: image-registry}
    status:
      conditions:
        - type: Available
          status: 'False'
          lastTransitionTime: ago(35m)
          message: >-
            Available: The deployment does not have available replicas
  - kind: Pod
    metadata: {name: image-registry-5d8f7c9b4-b7x2k, namespace: openshift-image-registry}
    spec: {nodeName: worker-1, hostNetwork: false}
    status:
      phase: Running
      conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
      containerStatuses:
        - name: registry
          ready: false
          restartCount: 11
          state: {waiting: {reason: CrashLoopBackOff}}
          lastState: {terminated: {exitCode: 1, finishedAt: ago(2m)}}
logs:
  - {container: openshift-image-registry/image-registry-5d8f7c9b4-b7x2k/registry, previous: true, lines: ['panic: mkdir /registry/docker: no space left on device'], from: 2m}
first: volume-full
culprit: image-registry
proof: no space left
explains: [crash-loop, operator-unavailable]
