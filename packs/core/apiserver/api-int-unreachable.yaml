format: 1
id: api-int-unreachable
title: Nodes cannot reach the internal API address
severity: error
layer: infrastructure
component: The cluster's DNS and load balancer
explanation: >-
  Kubelets and host-network pods reach the API at api-int, through outside DNS and a load balancer
  or virtual IP. Without it, nodes go NotReady and the network and machine-config pods fail. Short
  bursts are normal while the balancer replaces a backend.
remedy: >-
  On a node, test the name with `getent hosts {{ host }}` and the path with
  `curl -k https://{{ host }}:6443/readyz`. Fix the DNS record, or the balancer's backends and its
  /readyz health check on port 6443.
risk: disruptive
references:
  - https://github.com/okd-project/okd/issues/168
  - golang/go src/net/net.go
select:
  - messages: 'lookup (?<host>api-int\.[\w.-]+)(?: on \S+)?: (?:no such host|server misbehaving|i/o timeout|(?:read|dial) udp \S+ (?:i/o timeout|read: connection refused|connect: network is unreachable))'
    # A silent cluster DNS service has checks of its own.
    unless: '\.0\.10:53: (?:read udp|dial udp|i/o)'
    span: 2m
    let: &of-node
      ready: get('Node', node).condition('Ready')
    evidence:
      - label: the name does not resolve
    finding:
      title: '{{ host }} does not resolve'
  - messages: 'https://(?<host>api-int\.[\w.-]+):\d{4}\b\S* (?:dial tcp \S+ (?:connect: )?(?:connection refused|i/o timeout|connection timed out|no route to host|network is unreachable)|EOF|net/http: request canceled while waiting for connection)'
    count: 10
    span: 3m
    let: *of-node
    evidence:
      - label: the connection fails
    finding:
      title: Connections to {{ host }}:6443 fail
      suspects: operator kube-apiserver
finding:
  subject: '{{ host }}'
  breaks: address {{ host }}
  variants:
    - when: ready.status in ['False', 'Unknown']
      breaks: ['address {{ host }}', node]
      severity: error
tests:
  - name: a node that is not ready cannot resolve the name
    objects:
      - {kind: Node, metadata: {name: worker-1}, status: {conditions: [{type: Ready, status: Unknown}]}}
    logs:
      - {journal: kubelet, node: worker-1, lines: ['Get "https://api-int.demo.example.test:6443/api/v1/nodes": dial tcp: lookup api-int.demo.example.test on 192.0.2.53:53: no such host'], repeat: 40}
    expect: error
    subject: api-int.demo.example.test
  - name: the balancer has no backend
    logs:
      - {journal: kubelet, node: worker-1, lines: &dropped ['Get "https://api-int.demo.example.test:6443/api/v1/nodes/worker-1": EOF'], repeat: 40}
    expect: warning
  - name: a pasted timeout
    paste: 'Get https://api-int.demo.example.test:6443/api/v1/pods?limit=500: dial tcp 192.0.2.5:6443: i/o timeout'
    expect: error
  - name: a backend is being replaced
    logs:
      - {journal: kubelet, node: worker-1, lines: *dropped, repeat: 40, from: 90s}
    expect: quiet
  - name: the name server is out of reach
    paste: |
      dial tcp: lookup api-int.lab.example.com on 192.0.2.53:53: dial udp 192.0.2.53:53: connect: network is unreachable
    expect: error
    says: ['does not resolve']
  - name: the kernel gives up on the connection
    paste: |
      Get "https://api-int.lab.example.com:6443/healthz": dial tcp 192.0.2.5:6443: connect: connection timed out
    expect: error
