format: 1
id: apps-wildcard-missing
title: The wildcard record for routes is missing
severity: error
layer: infrastructure
component: Networking / DNS
explanation: >-
  The names of the platform's routes do not resolve, so authentication, the console and the ingress canary
  fail together, although the routers may be ready. Early in an install the record has not been published yet.
remedy: >-
  Create the DNS record `*.{{ domain }}` for the ingress load balancer or VIP, in the zone that the nodes'
  resolvers see. Test it with `dig +short test.{{ domain }}` on a node.
risk: disruptive
references:
  - https://github.com/crc-org/snc/issues/339
  - golang/go src/net/dnsclient_unix.go
  - openshift/cluster-ingress-operator pkg/resources/status/status.go
select:
  - messages: 'lookup (?:oauth-openshift|console-openshift-console|canary-openshift-ingress-canary)\.(?<domain>[\w-]+\.[\w.-]+)(?: on \S+)?: no such host'
    unless: 'lookup \S+\.svc\b'
    evidence:
      - label: a route's name does not resolve
finding:
  subject: '*.{{ domain }}'
  title: Names under *.{{ domain }} do not resolve
  grace: 10m
  breaks: Route openshift-ingress-canary/canary
  # On a cloud, the ingress operator publishes the record.
  suspects: IngressController openshift-ingress-operator/default
  variants:
    - when: >-
        get('IngressController', 'openshift-ingress-operator', 'default').condition('DNSManaged').status == 'True'
      remedy: >-
        The ingress operator publishes this record, so do not create it by hand. `oc -n openshift-ingress-operator get
        dnsrecords -o yaml` shows whether each zone took it. If they did, test whether the nodes' resolvers see those
        zones, with `dig +short test.{{ domain }}` on a node.
      risk: read-only
tests:
  - name: two operators cannot resolve their routes
    objects:
      - kind: ClusterOperator
        metadata: {name: authentication}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(1h)
              message: 'Get "https://oauth-openshift.apps.demo.example.com/healthz": dial tcp: lookup oauth-openshift.apps.demo.example.com on 172.30.0.10:53: no such host'
      - kind: ClusterOperator
        metadata: {name: console}
        status:
          conditions:
            - type: Available
              status: 'False'
              lastTransitionTime: ago(1h)
              message: 'dial tcp: lookup console-openshift-console.apps.demo.example.com: no such host'
    expect: error
    findings: 1
    subject: '*.apps.demo.example.com'
  - name: the record was published during the install
    logs:
      - {container: openshift-console-operator/console-operator-1/console-operator, lines: ['lookup console-openshift-console.apps.demo.example.com on 172.30.0.10:53: no such host'], repeat: 40, from: 65m, until: 60m}
    expect: quiet
  - name: the name of a service
    paste: 'lookup oauth-openshift.openshift-authentication.svc on 172.30.0.10:53: no such host'
    expect: quiet
  - name: the ingress operator manages the record
    objects:
      - {kind: IngressController, metadata: {name: default, namespace: openshift-ingress-operator}, status: {conditions: [{type: DNSManaged, status: 'True'}]}}
      - kind: ClusterOperator
        metadata: {name: console}
        status: {conditions: [{type: Available, status: 'False', lastTransitionTime: ago(1h), message: 'lookup console-openshift-console.apps.demo.example.com: no such host'}]}
    expect: error
    says: [get dnsrecords]
    never_says: [Create the DNS record]
