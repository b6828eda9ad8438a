format: 1
id: cluster-dns-unreachable
title: Pods get no answer from cluster DNS
severity: error
role: symptom
component: Networking / DNS
explanation: >-
  Lookups of a service's name time out or are refused, or even the API's own name is unknown. From one node
  that points to its network, from one namespace to a NetworkPolicy, and from everywhere to the DNS pods. It
  is harmless for moments while those roll out.
remedy: >-
  Check the DNS pods with `oc -n openshift-dns get pods -o wide`, and that UDP port 6081 or 4789 is open
  between the nodes. Look for an egress policy with `oc -n {{ namespace }} get networkpolicies`.
risk: read-only
references:
  - https://github.com/openshift/origin/issues/3800
  - golang/go src/net/dnsclient_unix.go
select:
  - messages:
      - 'lookup \S+\.svc(?:\.cluster\.local)?\.? on \S+:53: (?:read|write|dial) (?:udp|tcp) \S+ (?:i/o timeout|\w+: (?:connection refused|no route to host))'
      # The dial's own deadline may pass before the resolver's.
      - 'lookup \S+\.svc(?:\.cluster\.local)?\.?: i/o timeout'
      - 'lookup kubernetes\.default\.svc(?:\.cluster\.local)?(?: on \S+)?: no such host'
    channels: [logs, statuses]
    span: 5m
    evidence:
      - label: the lookup fails
finding:
  subject: Cluster DNS
  title: "{{ workload ?? 'A pod' }} cannot look up the names of services"
  grace: 5m
  suspects: [operator dns, node-network]
  variants:
    # Such a pod never asks cluster DNS.
    - when: >-
        object.spec.dnsPolicy == 'Default' || (object.spec.hostNetwork && object.spec.dnsPolicy == 'ClusterFirst')
      subject: '{{ origin }}'
      title: "{{ workload }} asks its node's resolver for the names of services"
      role: cause
      suspects: []
      remedy: >-
        Set `dnsPolicy` to ClusterFirstWithHostNet for a pod on the host's network, or else to ClusterFirst, with `oc
        -n {{ namespace }} edit {{ resource }}`.
      risk: disruptive

tests:
  - name: lookups time out
    logs:
      - {container: shop/web-0/web, repeat: 20, lines: &timeout ['dial tcp: lookup db.shop.svc on 172.30.0.10:53: read udp 10.128.2.5:4242->172.30.0.10:53: i/o timeout']}
    expect: warning
  - name: the API has no name
    paste: 'dial tcp: lookup kubernetes.default.svc.cluster.local: no such host'
    expect: error
  - name: it has passed
    logs:
      - {container: shop/web-0/web, repeat: 20, from: 2h, until: 1h, lines: *timeout}
    expect: recovered
  - name: a service does not exist
    paste: 'dial tcp: lookup db.shop.svc on 172.30.0.10:53: no such host'
    expect: quiet
  - name: the dial gives up first
    paste: 'Get "https://api.shop.svc/": dial tcp: lookup api.shop.svc: i/o timeout'
    expect: error
  - name: a pod on the host's network asks the node's resolver
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, spec: {hostNetwork: true, dnsPolicy: ClusterFirst}}
    logs:
      - {container: shop/web-0/web, repeat: 20, lines: ['dial tcp: lookup kubernetes.default.svc on 192.0.2.53:53: no such host']}
    expect: warning
    says: [ClusterFirstWithHostNet]
    never_says: [openshift-dns]
