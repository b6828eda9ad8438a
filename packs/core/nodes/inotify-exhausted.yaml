format: 1
id: inotify-exhausted
title: A node has run out of inotify instances
severity: error
layer: nodes
component: Node / Kubelet
explanation: >-
  Despite its words, the error is about fs.inotify.max_user_instances, which all of a user's processes on a
  node share. Programs that watch files then fail to start there. At the end of `oc logs -f` the line is the
  kubelet's, and not the container's. It is harmless when it has stopped.
remedy: >-
  Find who holds them with `oc debug node/{{ node }} -- chroot /host find /proc -maxdepth 3 -lname anon_inode:inotify`,
  and restart that program or raise the limit with a Tuned profile.
risk: disruptive
references:
  - https://github.com/ansible/receptor/issues/789
  - k8s.io/cri-client/pkg/logs/logs.go
select:
  - messages: '(?:failed to create (?:fsnotify watcher|inotify)|inotify_init1?): too many open files'
    evidence:
      - label: no inotify instance is left
finding:
  subject: inotify on {{ node ?? 'a node' }}
  title: No inotify instance is left on {{ node ?? 'a node' }}

tests:
  - name: a watcher cannot be made
    paste: 'failed to create fsnotify watcher: too many open files'
    expect: error
  - name: it has passed
    logs:
      - {journal: kubelet, node: master-0, repeat: 9, from: 3h, until: 2h, lines: ['inotify_init: too many open files']}
    expect: recovered
