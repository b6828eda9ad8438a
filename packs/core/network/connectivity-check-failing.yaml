format: 1
id: connectivity-check-failing
title: Pods cannot reach an API server or its load balancer
severity: warning
role: symptom
layer: network
component: Networking / cluster-network-operator
explanation: >-
  The cluster's own check connects from a pod to each API server, Service and load balancer every minute,
  and one of those has failed up to the collection. Where the servers answer and their internal load
  balancer does not, the balancer or its DNS record is at fault. Many networks keep pods from the external
  one, so that is only worth knowing. Past outages, as in a roll-out or a reboot, are harmless.
remedy: >-
  Check that what listens on {{ object.spec.targetEndpoint }} is up, and that firewalls and network policies let pods reach it.
risk: read-only
references:
  - openshift/cluster-network-operator pkg/controller/connectivitycheck/connectivity_check_controller.go
select:
  - objects: PodNetworkConnectivityCheck
    let:
      target: "name.extract('-to-((?:load-balancer|kubernetes|openshift)-.+)$')"
      host: "target.extract('-endpoint-(.+)$')"
      server: "objects('Node').filter(n, n.metadata.name.split('.')[0] == host).map(n, n.metadata.name).join('')"
      reachable: condition('Reachable')
    # A check whose target or source has gone is kept, but no longer run.
    when: >-
      target != '' && !name.contains('-to-network-check-target-') && reachable.status == 'False'
      && object.status.failures.exists(f, age(f.time) < duration('10m'))
    evidence:
      - {field: reachable.message, label: it failed up to the collection}
finding:
  subject: "{{ target }}"
  title: "Pods cannot reach {{ target }}: {{ gist(reachable.message) }}"
  since: reachable.lastTransitionTime
  grace: 10m
  quotes: reachable.message
  suspects: ['node {{ server }}', 'node-network {{ server }}', operator kube-apiserver, operator network]
  variants:
    - when: target == 'load-balancer-api-external'
      severity: info
    - when: target.startsWith('openshift-apiserver')
      suspects: ['node {{ server }}', 'node-network {{ server }}', operator openshift-apiserver, operator network]
    - when: >-
        target == 'load-balancer-api-internal' && objects('PodNetworkConnectivityCheck', namespace).exists(c,
        c.metadata.name.contains('-to-kubernetes-apiserver-endpoint-') && c.condition('Reachable').status == 'True')
      role: cause
      layer: infrastructure
      breaks: address {{ object.spec.targetEndpoint }}
      suspects: operator dns
      notes: The API servers themselves answer.
      remedy: >-
        Check that the name in {{ object.spec.targetEndpoint }} resolves from the nodes, and that its load balancer listens
        there and has the masters as healthy members.
      risk: read-only

tests:
  - name: the servers answer and their balancer does not
    objects:
      - kind: PodNetworkConnectivityCheck
        metadata: {name: network-check-source-worker-0-to-load-balancer-api-internal, namespace: openshift-network-diagnostics}
        spec: {targetEndpoint: 'api-int.example.com:6443'}
        status: &failing
          conditions: &unreachable
            - {type: Reachable, status: 'False', reason: TCPConnectError, lastTransitionTime: ago(40m), message: 'failed to establish a TCP connection to 10.0.0.5:6443: dial tcp 10.0.0.5:6443: connect: connection refused'}
          failures: [{time: ago(1m)}]
      - kind: PodNetworkConnectivityCheck
        metadata: &server {name: network-check-source-worker-0-to-kubernetes-apiserver-endpoint-master-0, namespace: openshift-network-diagnostics}
        status: &passing {conditions: [{type: Reachable, status: 'True'}], failures: [{time: ago(4m)}]}
    expect: warning
    findings: 1
    says: [The API servers themselves answer, 'api-int.example.com:6443']
  - name: one server does not answer
    objects:
      - {kind: Node, metadata: {name: master-0.example.com}}
      - {kind: PodNetworkConnectivityCheck, metadata: *server, spec: {targetEndpoint: '10.0.0.5:6443'}, status: *failing}
    expect: warning
    subject: kubernetes-apiserver-endpoint-master-0
  - name: pods are kept from the external balancer
    objects:
      - {kind: PodNetworkConnectivityCheck, metadata: {name: network-check-source-worker-0-to-load-balancer-api-external, namespace: openshift-network-diagnostics}, status: *failing}
    expect: info
  - name: it failed during a roll-out
    objects:
      - {kind: PodNetworkConnectivityCheck, metadata: *server, status: *passing}
    expect: quiet
  - name: it is no longer run
    objects:
      - {kind: PodNetworkConnectivityCheck, metadata: *server, status: {conditions: *unreachable, failures: [{time: ago(30m)}]}}
    expect: quiet
