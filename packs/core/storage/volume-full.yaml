format: 1
id: volume-full
title: A volume or a disk is full
severity: error
explanation: >-
  A process cannot write because its file system has no free blocks or inodes. Prometheus, the registry and
  etcd all stop on it. The kernel uses the same words when inotify watches or keys run out, and those are left
  out.
remedy: >-
  Find the full file system with `oc -n {{ namespace }} exec {{ name }} -c {{ container }} -- df -h`, or from the node
  if the container is down; `df -i` shows the inodes. Then grow its claim, or have the program keep less.
risk: disruptive
references:
  - openshift/runbooks alerts/cluster-monitoring-operator/KubePersistentVolumeFillingUp.md
  - openshift/runbooks alerts/cluster-monitoring-operator/NodeFilesystemSpaceFillingUp.md
select:
  - messages: '(?:(?:write|open|mkdir|sync|preallocate|fallocate) (?<path>/[^\s:"]+): )?no space left on device'
    keyed_by: []
    unless: ['inotify|fsnotify|(?:add|create|creating|set up) (?:a )?watch|session key|keyring|/sys/fs/cgroup']
    evidence:
      - label: the write fails
finding:
  title: "{{ workload ?? node ?? 'A process' }} has run out of disk space"
  notes: It was writing {{ path }}.
  variants:
    - when: channel == 'journals' || (channel == 'events' && node != '') || message.matches('/var/lib/(containers|kubelet)')
      subject: Node {{ node }}
      title: A disk is full on {{ node ?? 'a node' }}
      component: Storage
      layer: infrastructure
      remedy: >-
        Find the full file system with `oc debug node/{{ node }} -- chroot /host df -h`, and grow it or move logs and
        dumps off it. Remove nothing by hand under `/var/lib/etcd`, `/var/lib/kubelet` or `/var/lib/containers`.
      risk: disruptive
      suspects: node
    - when: namespace == 'openshift-etcd'
      layer: infrastructure
      remedy: >-
        Grow the file system of `/var/lib/etcd` on {{ node ?? 'the master' }}, or move old backups and audit logs off
        it. Touch nothing under `/var/lib/etcd/member`.
      risk: disruptive
tests:
  - name: Prometheus cannot write its log
    objects:
      - kind: Pod
        metadata: {name: prometheus-k8s-0, namespace: openshift-monitoring}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(30m)}]}
    logs:
      - {container: &prometheus openshift-monitoring/prometheus-k8s-0/prometheus, lines: &full ['err="write to WAL: log samples: write /prometheus/wal/00000412: no space left on device"'], repeat: 50}
    expect: error
    says: [/prometheus/wal/00000412]
  - name: a node's disk
    logs:
      - {journal: crio, node: master-0, lines: ['mkdir /var/lib/containers/storage/overlay/a1: no space left on device'], repeat: 50}
    expect: warning
    subject: Node master-0
  - name: the volume was grown
    logs:
      - {container: *prometheus, lines: *full, repeat: 50, from: 3h, until: 2h}
    expect: recovered
  - name: inotify watches ran out
    logs:
      - {container: *prometheus, lines: ['inotify_add_watch /etc/config: no space left on device'], repeat: 50}
    expect: quiet
