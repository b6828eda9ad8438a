format: 1
id: container-command-invalid
title: A container's command cannot be executed
severity: error
explanation: >-
  The command is not in the image, or the image was built for another architecture than the node's, so the
  container never runs. It is a warning for a user's workload that is still up. The same error from an exec
  probe or a debugging session is not this fault.
remedy: >-
  Correct the command in `oc -n {{ namespace }} edit {{ resource }}`, or use an image that has it and is built for
  the node's architecture.
risk: disruptive
references:
  - containers/crun src/libcrun/container.c
  - containers/crun src/libcrun/utils.c
  - opencontainers/runc libcontainer/standard_init_linux.go
select:
  - messages:
      - 'executable file \S+ not found(?: in \$PATH)?'
      - 'exec: "[^"]+": (?:executable file not found|stat \S+ no such file or directory|permission denied|is a directory)'
      - 'the path \S+ (?:exists but it is not executable|is not a regular file)'
      - 'open executable: (?:Permission denied|Operation not permitted)'
      - '(?:exec \S+|exec user process caused:?|exec container process \S+) "?exec format error'
    channels: statuses
    unless: [probe (?:failed|errored), 'exec failed:', ExecSync]
    evidence:
      - label: the runtime cannot start it
  - messages: '(?:^exec \S+|exec user process caused:?|exec container process \S+) "?exec format error'
    channels: logs
    when: object.status.containerStatuses.exists(c, c.name == container && !c.ready)
    evidence:
      - label: it is built for another architecture
  - messages:
      - 'exec container process \(missing dynamic library\?\) \S+ No such file or directory'
      - '(?:^exec /\S+|exec user process caused:?) "?no such file or directory'
    channels: [logs, statuses]
    when: channel != 'logs' || object.status.containerStatuses.exists(c, c.name == container && !c.ready)
    evidence:
      - label: the image lacks its interpreter or loader
    finding:
      remedy: >-
        The command is there, but the interpreter in its first line or its program loader is not. Rebuild the image on
        a base that has it, and check a script for Windows line endings.
      risk: disruptive
finding:
  title: The command of {{ workload ?? 'a container' }} cannot be executed
  variants:
    - when: >-
        namespace != '' && !isPlatform(namespace) &&
        ![objects('Deployment', namespace), objects('StatefulSet', namespace)].flatten().exists(w,
        workload == w.kind + ' ' + namespace + '/' + w.metadata.name && w.status.readyReplicas == 0)
      severity: warning

tests:
  - name: the command is not in the image
    objects:
      - {kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 1}, status: {replicas: 1, readyReplicas: 0}}
      - kind: Pod
        metadata:
          name: web-7d9f8b6c5d-x2k4q
          namespace: shop
          ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9f8b6c5d}]
        spec: {nodeName: worker-1}
        status:
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          containerStatuses:
            - name: main
              ready: false
              state:
                waiting:
                  reason: CreateContainerError
                  message: 'container create failed: executable file `serve` not found in $PATH: No such file or directory'
    expect: error
  - name: runc's wording
    objects:
      - kind: Pod
        metadata:
          name: web-7d9f8b6c5d-x2k4q
          namespace: shop
          ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9f8b6c5d}]
        spec: {nodeName: worker-1}
        status:
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          containerStatuses:
            - name: main
              ready: false
              state:
                waiting:
                  reason: CreateContainerError
                  message: 'container create failed: unable to start container process: exec: "serve": executable file not found in $PATH'
    expect: warning
  - name: the wrong architecture
    objects:
      - kind: Pod
        metadata: {name: web-7d9f8b6c5d-x2k4q, namespace: shop}
        spec: {nodeName: worker-1}
        status:
          phase: Running
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          containerStatuses:
            - name: web
              ready: false
              restartCount: 12
              state: {waiting: {reason: CrashLoopBackOff}}
              lastState: {terminated: {exitCode: 1, finishedAt: ago(2m), message: ''}}
    logs:
      - {container: shop/web-7d9f8b6c5d-x2k4q/web, lines: ['exec /usr/bin/serve: exec format error'], repeat: 1, previous: true}
    expect: warning
  - name: an exec probe, pasted
    paste: 'Readiness probe errored: exec failed: exec: "curl": executable file not found in $PATH'
    expect: quiet
  - name: crun misses the command's loader
    paste: 'exec container process (missing dynamic library?) `/usr/local/bin/web`: No such file or directory'
    expect: error
  - name: runc misses the command's interpreter
    paste: 'exec /entrypoint.sh: no such file or directory'
    expect: error
    says: [line endings]
  - name: older runc logs the wrong architecture
    objects:
      - kind: Pod
        metadata: {name: web-0, namespace: shop}
        status: {phase: Running, containerStatuses: [{name: web, ready: false, restartCount: 12, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m)}}}]}
    logs:
      - {container: shop/web-0/web, lines: ['standard_init_linux.go:219: exec user process caused: exec format error'], previous: true}
    expect: warning
  - name: newer crun finds a file that may not be executed
    paste: 'Error: container create failed: the path `/app/serve` exists but it is not executable: Operation not permitted'
    expect: error
  - name: older crun finds the same
    paste: 'Error: container create failed: open executable: Permission denied'
    expect: error
