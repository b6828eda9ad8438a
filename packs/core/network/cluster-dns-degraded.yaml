format: 1
id: cluster-dns-degraded
title: Cluster DNS lacks pods
severity: error
role: symptom
component: Networking / DNS
explanation: >-
  Without ready dns-default pods, lookups against the cluster's DNS service time out. One runs on each node,
  so a node that is down or rebooting leaves it one short, which harms nothing.
remedy: >-
  Find the pods that are not ready with `oc -n openshift-dns get pods -o wide`, and check them and their
  nodes.
risk: read-only
references:
  - openshift/cluster-dns-operator pkg/operator/controller/dns_status.go
reads: DNS.operator.openshift.io
select:
  - messages:
      - No (?:Core)?DNS pods are (?:available|desired)
      - Too many (?:DNS pods are unavailable|unavailable CoreDNS pods)
      - DNS "?default"? is unavailable
    channels: statuses
    evidence:
      - label: lookups have too few pods to go to
    finding:
      title: Cluster DNS has too few pods to serve lookups
      grace: 5m
      breaks: operator dns
  - messages: Have (?<have>\d+) available DNS pods, want (?<want>\d+)
    channels: statuses
    evidence:
      - label: some nodes have no ready DNS pod
    finding:
      title: Cluster DNS has {{ have }} of its {{ want }} pods
      severity: warning
      grace: 20m
      variants:
        - {when: "channel == 'paste' && int(have) + 1 == int(want) && have != '0'", severity: info}
    # Nodes reboot one after another for as long as an update lasts.
    when: '!cluster.updating && !cluster.installing'
finding:
  subject: ClusterOperator dns
  suspects: [DaemonSet openshift-dns/dns-default, all-nodes]
tests:
  - name: no pod is available
    objects:
      - kind: ClusterOperator
        metadata: {name: dns}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(1h)
              message: 'DNS default is degraded: No DNS pods are available.'
    expect: error
  - name: the operator's summary
    paste: 'dns   4.14.3   False   True   True   40m   DNS "default" is unavailable.'
    expect: error
  - name: one pod short for an hour
    objects:
      - kind: ClusterOperator
        metadata: {name: dns}
        status:
          conditions:
            - type: Progressing
              status: 'True'
              lastTransitionTime: ago(1h)
              message: 'DNS "default" reports Progressing=True: "Have 5 available DNS pods, want 6."'
    expect: warning
  - name: one pod short in an update
    version: 4.14.3
    updating_to: 4.15.0
    objects:
      - kind: ClusterOperator
        metadata: {name: dns}
        status:
          conditions:
            - type: Progressing
              status: 'True'
              lastTransitionTime: ago(1h)
              message: 'DNS "default" reports Progressing=True: "Have 5 available DNS pods, want 6."'
    expect: quiet
  - name: a pasted row shows one node rebooting
    paste: |
      DNS "default" reports Progressing=True: "Have 5 available DNS pods, want 6."
    expect: info
  - name: 4.6 calls them CoreDNS pods
    paste: 'message: No CoreDNS pods are available'
    expect: error
  - name: 4.6 has too many that are unavailable
    paste: 'message: Too many unavailable CoreDNS pods (3 > 1 max unavailable)'
    expect: error
