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
  Fix what the end of the message names, in `oc -n {{ namespace }} edit {{ resource }}` or on the node.
risk: disruptive
references:
  - cri-o/cri-o internal/oci/runtime_oci.go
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
