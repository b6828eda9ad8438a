format: 1
id: container-create-failed
title: The runtime cannot create a container
severity: error
role: symptom
explanation: >-
  runc or crun fails before the program starts, over a mount, a working directory, a cgroup or a security
  setting. One workload points to its own specification, and many on a node to that node. It is harmless
  when a retry starts the container.
remedy: >-
  Compare the mount, directory, user or limit in the runtime's answer with `oc -n {{ namespace }} get {{ resource }}
  -o yaml`. If other workloads fail on the same node, read `oc adm node-logs {{ node }} -u crio`.
risk: read-only
references:
  - cri-o/cri-o internal/oci/runtime_oci.go
  - containerd/containerd cmd/containerd-shim-runc-v2/process/init.go
  - opencontainers/runc libcontainer/process_linux.go
select:
  - messages: '(?:container create failed|OCI runtime create failed|Container creation error): (?<why>[^\n]+)'
    channels: statuses
    keyed_by: []
    evidence:
      - {capture: why, label: the runtime's answer}
finding:
  title: The runtime cannot create a container of {{ workload ?? 'a pod' }}
  grace: 5m
  variants:
    - when: namespace != '' && !isPlatform(namespace)
      severity: warning
    - when: why.contains('OOM-killed')
      remedy: >-
        The memory limit is too low even for the runtime's own start. Check its unit, since `m` means a thousandth of
        a byte, and raise it with `oc -n {{ namespace }} edit {{ resource }}`.
      risk: disruptive

tests:
  - name: a platform pod waits
    objects:
      - kind: Pod
        metadata: {namespace: openshift-dns, name: dns-0}
        status:
          phase: Pending
          conditions: [{type: Ready, status: "False", lastTransitionTime: ago(40m)}]
          containerStatuses:
            - {name: dns, ready: false, state: {waiting: &waiting {reason: CreateContainerError, message: 'container create failed: error mounting "/etc/ledger": not a directory'}}}
    expect: error
    cites: [not a directory]
  - name: it has only just failed
    objects:
      - kind: Pod
        metadata: {namespace: openshift-dns, name: dns-0}
        status:
          phase: Pending
          conditions: [{type: Ready, status: "False", lastTransitionTime: ago(1m)}]
          containerStatuses: [{name: dns, ready: false, state: {waiting: *waiting}}]
    expect: info
  - name: it was created
    paste: 'Normal  Created  2m  kubelet  Created container web'
    expect: quiet
  - name: the limit is too low for runc itself
    paste: 'Error: container create failed: runc create failed: unable to start container process: container init was OOM-killed (memory limit too low?)'
    expect: error
    says: [Check its unit]
