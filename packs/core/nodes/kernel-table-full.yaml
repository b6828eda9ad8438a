format: 1
id: kernel-table-full
title: A node drops packets because a table of its kernel is full
severity: error
layer: nodes
component: RHCOS
explanation: >-
  The table of tracked connections, or that of neighbours, has no room left, so the node drops new
  connections at random. Probes and name lookups time out, though every pod looks well. A burst that
  ended a while ago is harmless.
remedy: >-
  Find the workload on {{ node ?? 'the node' }} that opens so many connections or talks to so many hosts. If that load is
  intended, raise {{ setting }} through a Tuned profile.
risk: disruptive
references:
  - https://github.com/kubernetes/kubernetes/issues/71261
  - https://github.com/Azure/azhpc-images/pull/160
select:
  - messages: 'nf_conntrack: table full, dropping packet'
    channels: journals
    containers: kernel
    span: 0s
    window: 15m
    let: {table: "'connection tracking'", setting: "'net.netfilter.nf_conntrack_max'"}
    evidence:
      - label: a new connection is dropped
  - messages: '(?:arp|ndisc)_cache: neighbor table overflow'
    channels: journals
    containers: kernel
    span: 0s
    window: 15m
    let: {table: "'neighbour'", setting: "'the gc_thresh settings under net.ipv4.neigh.default and net.ipv6.neigh.default'"}
    evidence:
      - label: a neighbour cannot be added
finding:
  subject: "the {{ table }} table of {{ node ?? 'a node' }}"
  title: "The {{ table }} table is full on {{ node ?? 'a node' }}, which drops packets"
  breaks: node-network

tests:
  - name: it drops packets until the collection
    files:
      nodes/worker-1/dmesg: |
        [90000.100000] nf_conntrack: nf_conntrack: table full, dropping packet
        [90000.200000] nf_conntrack: nf_conntrack: table full, dropping packet
        [90005.100000] nf_conntrack: nf_conntrack: table full, dropping packet
        [90060.000000] device 0734036ad592b8c entered promiscuous mode
    expect: warning
    says: [worker-1, nf_conntrack_max]
  - name: the neighbour table, in a pasted journal
    paste: |
      Jun 11 11:04:35 worker-1 kernel: neighbour: arp_cache: neighbor table overflow!
    expect: error
    says: [gc_thresh]
  - name: a burst on the day before
    files:
      nodes/worker-1/dmesg: |
        [ 3000.100000] nf_conntrack: nf_conntrack: table full, dropping packet
        [ 3000.200000] nf_conntrack: nf_conntrack: table full, dropping packet
        [ 3005.100000] nf_conntrack: nf_conntrack: table full, dropping packet
        [90060.000000] device 0734036ad592b8c entered promiscuous mode
    expect: recovered
  - name: the kubelet's journal does not hold the kernel's lines
    logs:
      - {journal: kubelet, node: worker-1, lines: [Started kubelet]}
    expect: not-collected
