format: 1
id: kubelet-start-failed
title: A kubelet exits at start
severity: error
layer: nodes
component: Node / Kubelet
explanation: >-
  The kubelet cannot load its configuration or set up its managers, so systemd restarts it for ever and the
  node never reports. A bad KubeletConfig, a damaged checkpoint file or an exhausted inotify limit is the usual
  reason. A few failures before the node has its credentials are harmless.
remedy: >-
  Fix what the end of the message names, or undo the last KubeletConfig. Then restart it with `ssh core@{{ node }}
  sudo systemctl restart kubelet`.
risk: disruptive
references:
  - k8s.io/kubernetes/pkg/kubelet/kubelet.go
select:
  - messages:
      - 'failed to run Kubelet: (?<why>[^\n]+)'
      - 'Failed to start (?:ContainerManager|cAdvisor)"? (?:err=)?(?<why>[^\n]+)'
      - 'failed to (?:load kubelet config file|validate kubelet configuration)(?<why>[^\n]+)'
    channels: journals
    keyed_by: []
    recovered_by: Successfully registered node
    when: "get('Node', node).condition('Ready').status != 'True'"
    evidence:
      - label: why the kubelet exits
finding:
  subject: Kubelet on {{ node ?? 'a node' }}
  title: The kubelet exits at start on {{ node ?? 'a node' }}
  severity: error
  breaks: node
  variants:
    - {when: "why.contains('.sock: connect')", role: symptom, suspects: node}
    # In a paste the node is not known to be down, so the certificate's own finding leads.
    - {when: "why.contains('Unauthorized') && channel == 'paste'", breaks: []}
    - {when: "why.contains('Unauthorized')", role: symptom, suspects: node-admission}

tests:
  - name: a checkpoint no longer fits
    logs:
      - journal: kubelet
        node: master-1
        lines:
          - 'E0101 00:00:00.000000 1 kubelet.go:1431] "Failed to start ContainerManager" err="start cpu manager error: could not restore state from checkpoint"'
        repeat: 20
    expect: error
    subject: Kubelet on master-1
    cites: [could not restore state]
  - name: an inotify limit, pasted
    paste: 'F0101 00:00:00.000000 1 server.go:269] failed to run Kubelet: inotify_init: too many open files'
    expect: error
  - name: a bad configuration, pasted
    paste: 'E0101 00:00:00.000000 1 run.go:74] "command failed" err="failed to validate kubelet configuration, error: invalid configuration: maxPods must not be negative"'
    expect: error
  - name: the node is ready now
    objects:
      - kind: Node
        metadata: {name: master-1, labels: {node-role.kubernetes.io/master: ''}}
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
    logs:
      - {journal: kubelet, node: master-1, lines: ['failed to run Kubelet: inotify_init: too many open files'], repeat: 20, until: 2m}
    expect: quiet
