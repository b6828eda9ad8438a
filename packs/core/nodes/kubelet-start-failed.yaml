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
  Read its first error with `ssh core@{{ node }} journalctl -b -u kubelet`. If it began with a KubeletConfig or a
  MachineConfig, pause the pool so that no other node gets that, and correct it. A node without a kubelet takes no new
  configuration, so also correct the setting in its `/etc/kubernetes/kubelet.conf`. systemd keeps restarting the
  kubelet.
risk: disruptive
references:
  - k8s.io/kubernetes/pkg/kubelet/kubelet.go
  - k8s.io/kubernetes/cmd/kubelet/app/server.go
  - k8s.io/kubernetes/pkg/kubelet/cm/cpumanager/state/state_checkpoint.go
select:
  - messages:
      - 'failed to run Kubelet: (?<why>[^\n]+)'
      - 'Failed to (?:start (?:ContainerManager|cAdvisor)|initialize internal modules)"? (?:err=)?(?<why>[^\n]+)'
      - 'failed to (?:load kubelet (?:config|dropin) file|validate kubelet (?:configuration|flags)|construct kubelet dependencies)(?<why>[^\n]+)'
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
    # In a paste the node is not known to be down, so the certificate's own finding leads.
    - {when: "why.contains('Unauthorized') && channel == 'paste'", breaks: []}
    - {when: "why.contains('Unauthorized')", role: symptom, suspects: node-admission}
    - when: why.contains('could not restore state from checkpoint')
      remedy: >-
        Remove the checkpoint only if the node is drained, since its pods lose their pinned CPUs and memory. Then move
        the one file that the message names, `cpu_manager_state` or `memory_manager_state`, out of `/var/lib/kubelet`.
        systemd restarts the kubelet.
      risk: destructive
    - when: why.contains('inotify')
      remedy: >-
        Raise the limit with `ssh core@{{ node }} sudo sysctl -w fs.inotify.max_user_instances=16384`, and find the
        program that holds so many. A Tuned profile makes the limit last. systemd restarts the kubelet.
      risk: disruptive
    - when: >-
        why.contains('.sock: connect')
      role: symptom
      suspects: node
      remedy: >-
        The kubelet waits for the runtime. Read why that is down with `ssh core@{{ node }} journalctl -b -u crio`.
      risk: read-only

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
    says: [only if the node is drained]
  - name: an inotify limit, pasted
    paste: 'F0101 00:00:00.000000 1 server.go:269] failed to run Kubelet: inotify_init: too many open files'
    expect: error
    says: [max_user_instances]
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
  - name: it cannot read its client CA
    paste: 'E0101 00:00:00.000000 1 run.go:74] "command failed" err="failed to construct kubelet dependencies: unable to load client CA file /etc/kubernetes/kubelet-ca.crt"'
    expect: error
  - name: the runtime is down
    paste: 'F0101 00:00:00.000000 1 server.go:269] failed to run Kubelet: dial unix /var/run/crio/crio.sock: connect: no such file or directory'
    expect: error
    says: [journalctl -b -u crio]
