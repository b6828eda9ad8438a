format: 1
id: etcd-clock-drift
title: The masters' clocks disagree
severity: warning
layer: infrastructure
component: The hosts' time source
explanation: >-
  etcd members find a peer's clock more than a second from their own. A clock that is far enough off rejects
  new certificates and tokens as not yet valid. A short spell just after boot, until chrony steps the clock,
  is harmless.
remedy: >-
  Compare `oc debug node/{{ node }} -- chroot /host chronyc tracking` across the masters, and give them all a
  time server that they can reach on UDP 123.
risk: disruptive
references:
  - etcd-io/etcd server/etcdserver/api/rafthttp/probing_status.go
select:
  - messages:
      - 'prober found high clock drift(?:.*"clock-drift": ?"(?<drift>[^"]+)")?'
      - 'the clock difference against peer \w+ is too high \[(?<drift>\S+) > 1s\]'
    channels: logs
    namespaces: openshift-etcd
    keyed_by: []
    count: 5
    span: 5m
    evidence:
      - label: a peer's clock differs from this member's
finding:
  subject: the masters' clocks
  title: The masters' clocks differ by {{ drift ?? 'over a second' }}
tests:
  - name: the drift lasts
    logs:
      - container: &member openshift-etcd/etcd-master-0/etcd
        lines: &drift ['{"msg":"prober found high clock drift","remote-peer-id":"b2","clock-drift":"42.5s","rtt":"1ms"}']
        repeat: 50
    expect: warning
    says: [42.5s]
  - name: the text format
    logs:
      - {container: *member, lines: ['W | rafthttp: the clock difference against peer b2 is too high [3.1s > 1s]'], repeat: 50}
    expect: warning
  - name: just after boot
    logs:
      - {container: *member, lines: *drift, repeat: 4, from: 3m, until: 2m}
    expect: quiet
