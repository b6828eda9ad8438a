format: 1
id: upstream-dns-failing
title: The resolvers outside the cluster do not answer
severity: error
layer: infrastructure
component: Networking / DNS
explanation: >-
  CoreDNS forwards every name outside the cluster, `*.apps` among them, to the nodes' resolvers or to
  configured forwarders. When they do not answer, pods get `server misbehaving` or a timeout. A few lost
  queries are normal.
remedy: >-
  Test the resolver with `oc debug node/{{ node }} -- chroot /host dig @{{ resolver }} quay.io`. Open port 53
  to it, or replace it in the nodes' DHCP options or in `oc edit dns.operator default`.
risk: disruptive
references:
  - coredns/coredns plugin/errors/errors.go
  - openshift/runbooks alerts/cluster-dns-operator/CoreDNSErrorsHigh.md
select:
  - messages: 'plugin/errors: \d+ \S+ \w+: (?:read|dial) (?:udp|tcp) (?:\S+->)?\[?(?<resolver>[\w.:]+)\]?:53: (?:i/o timeout|\w+: (?:connection refused|no route to host))'
    channels: logs
    namespaces: openshift-dns
    count: 30
    span: 3m
    window: 2m
    evidence:
      - label: a forwarded query gets no answer
finding:
  subject: resolver {{ resolver }}
  title: Resolver {{ resolver }} does not answer the cluster's DNS queries
  breaks: ['address {{ resolver }}:53', operator dns]
  suspects: node-network
tests:
  - name: queries time out without pause
    logs:
      - container: &dns openshift-dns/dns-default-b7x2k/dns
        lines: &lost ['[ERROR] plugin/errors: 2 quay.io. A: read udp 10.128.2.5:41234->192.0.2.53:53: i/o timeout']
        repeat: 300
    expect: warning
    subject: resolver 192.0.2.53
  - name: the resolver refuses
    paste: '[ERROR] plugin/errors: 2 quay.io. AAAA: dial tcp 192.0.2.53:53: connect: connection refused'
    expect: error
  - name: a few lost queries
    logs:
      - {container: *dns, lines: *lost, repeat: 8}
    expect: quiet
  - name: a reporter has masked the address
    paste: |
      [ERROR] plugin/errors: 2 . NS: read udp 10.128.2.5:4242->x.x.x.1:53: i/o timeout
    expect: error
