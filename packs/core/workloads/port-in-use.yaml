format: 1
id: port-in-use
title: A container's port is taken
severity: error
explanation: >-
  The program cannot listen, and exits. On the host's network the port belongs to another pod, a service of
  the host or a process that outlived its container. It is harmless for moments while an old process ends.
remedy: >-
  Find the holder with `oc debug node/{{ node }} -- chroot /host ss -tulpn sport = {{ port }}`. Stop it if it has
  outlived its container, and otherwise give one of the two another port or another node.
risk: disruptive
references:
  - https://github.com/prometheus-operator/prometheus-operator/issues/1612
  - haproxy/haproxy src/protocol.c
select:
  - messages:
      - 'listen (?:tcp|udp)[46]? \S*:(?<port>\d+): bind: address already in use'
      - '(?:Starting|Binding \S+ for) (?:proxy|frontend) \S+ cannot bind socket (?:\(Address (?:already )?in use\) )?(?:for )?\[\S*:(?<port>\d+)\]'
      - 'port (?<port>\d+) (?:is|was) already in use'
    channels: [logs, statuses]
    evidence:
      - label: something else holds the port
finding:
  title: "{{ workload ?? 'A program' }} cannot listen, because port {{ port }} is taken"
  variants:
    # A description shows neither field, so it proves nothing.
    - when: has(object.spec.dnsPolicy) && !object.spec.hostNetwork
      remedy: >-
        The pod has a network of its own, so the holder is in the same pod: another of its containers, or the program
        itself, set to listen twice. Give one of them another port with `oc -n {{ namespace }} edit {{ resource }}`.
      risk: disruptive

tests:
  - name: a container dies of it
    objects:
      - kind: Pod
        metadata: {namespace: shop, name: web-0}
        spec: {nodeName: worker-1, hostNetwork: true}
        status:
          phase: Running
          conditions: [{type: Ready, status: "False"}]
          containerStatuses: [{name: web, ready: false, restartCount: 9, lastState: {terminated: {exitCode: 1}}}]
    logs:
      - {container: shop/web-0/web, lines: &taken ['listen tcp :9100: bind: address already in use']}
    expect: error
    says: [node/worker-1, port 9100]
  - name: HAProxy's wording
    paste: '[ALERT] 109/065708 (9) : Starting proxy stats: cannot bind socket [:::1936]'
    expect: error
  - name: once, while the old process ended
    logs:
      - {container: shop/web-0/web, from: 2h, until: 2h, lines: *taken}
    expect: quiet
  - name: the wording of newer HAProxy releases
    paste: '[ALERT]    (12) : Binding [/var/lib/haproxy/conf/haproxy.config:61] for frontend public: cannot bind socket (Address already in use) for [0.0.0.0:80]'
    expect: error
    says: [sport = 80]
  - name: a program's own words
    paste: |
      F0210 01:36:39.123645 5 main.go:59] Port 8080 is already in use
    expect: error
    says: [port 8080]
  - name: two containers of one pod share a port
    objects:
      - kind: Pod
        metadata: {namespace: shop, name: web-0}
        spec: {nodeName: worker-1, dnsPolicy: ClusterFirst}
        status:
          phase: Running
          conditions: [{type: Ready, status: "False"}]
          containerStatuses: [{name: web, ready: false, restartCount: 9, lastState: {terminated: {exitCode: 1}}}]
    logs:
      - {container: shop/web-0/web, lines: *taken}
    expect: error
    says: [in the same pod]
    never_says: [oc debug]
