format: 1
id: master-not-ready-echo
title: Operators report a master that is not ready
severity: error
role: symptom
layer: nodes
component: Node / Kubelet
explanation: >-
  etcd and the three kube-* operators all degrade when one master is not ready. Their messages become
  one finding about the node. When the Node itself was collected, the node checks report it instead,
  and the operators fold under that.
remedy: >-
  Recover the node: `oc describe node {{ node }}` shows its conditions, and
  `oc adm node-logs {{ node }} -u kubelet` its journal.
risk: read-only
references:
  - openshift/library-go pkg/operator/staticpod/controller/node/node_controller.go
select:
  - messages:
      - 'node "(?<node>[^" ]+)" not ready, (?<reason>no Ready condition) found in status block'
      - 'node "(?<node>[^" ]+)" not ready since (?<since>\S+ \S+ \S+ \w+) because (?<reason>\w+)(?: \((?<detail>[^)]*)\))?'
    channels: statuses
    keyed_by: node
    count: 1
    when: get('Node', node) == null
    evidence:
      - label: the node, as the operator sees it
finding:
  subject: Node {{ node }}
  title: 'Master {{ node }} is not ready: {{ gist(detail) ?? reason }}'
  notes: The Node itself was not collected.
  since: since
  concerns: node {{ node }}
  breaks: node {{ node }}
  suspects: node-network {{ node }}
  variants:
    - when: reason == 'NodeStatusUnknown'
      remedy: >-
        Its kubelet is silent, so oc cannot reach the node. Check that the machine is running and on the network,
        then read `ssh core@{{ node }} journalctl -b -u kubelet -u crio`. Reboot no other master until it is back.
      risk: read-only
tests:
  - name: two operators make one finding about the node
    objects:
      - kind: ClusterOperator
        metadata: {name: etcd}
        status: &echo
          conditions:
            - type: Degraded
              status: "True"
              message: 'NodeControllerDegraded: The master nodes not ready: node "master-2" not ready since 2024-03-01 10:00:00 +0000 UTC because NodeStatusUnknown (Kubelet stopped posting node status.)'
      - {kind: ClusterOperator, metadata: {name: kube-scheduler}, status: *echo}
    expect: error
    findings: 1
    subject: Node master-2
    says: [Kubelet stopped posting]
  - name: the node itself was collected
    objects:
      - {kind: ClusterOperator, metadata: {name: etcd}, status: *echo}
      - {kind: Node, metadata: {name: master-2}}
    expect: quiet
  - name: a silent kubelet serves no logs
    paste: |
      NodeControllerDegraded: The master nodes not ready: node "master-1" not ready since 2024-03-01 10:00:00 +0000 UTC because NodeStatusUnknown (Kubelet stopped posting node status.)
    expect: error
    says: ['ssh core@master-1']
    never_says: ['node-logs']
  - name: the node has never reported
    paste: |
      NodeControllerDegraded: The master nodes not ready: node "master-1" not ready, no Ready condition found in status block
    expect: error
    says: ['no Ready condition']
