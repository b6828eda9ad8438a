format: 1
id: network-rollout-hung
title: The network's pods do not roll out
severity: error
role: symptom
component: Networking / cluster-network-operator
explanation: >-
  One of the network operator's workloads has made no progress for ten minutes, so an update stalls. A dead
  node or a crashing network pod is nearly always behind it.
remedy: >-
  Find the pod that is not ready with `oc -n {{ space }} get pods -o wide`, and check it and its node.
risk: read-only
references:
  - openshift/cluster-network-operator pkg/controller/statusmanager/pod_status.go
select:
  - messages: >-
      (?<sort>DaemonSet|Deployment|StatefulSet) "/?(?<space>[\w-]+)/(?<operand>[\w-]+)" rollout is not making
      progress(?: - pod \S+ is in CrashLoopBackOff State)?
    channels: statuses
    evidence:
      - label: the operator has waited ten minutes for it
finding:
  subject: ClusterOperator network
  title: The roll-out of {{ sort }} {{ space }}/{{ operand }} is stuck
  grace: 5m
  breaks: operator network
  suspects: all-nodes
tests:
  - name: two DaemonSets lack a node
    objects:
      - kind: ClusterOperator
        metadata: {name: network}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(1h)
              message: 'DaemonSet "/openshift-multus/multus" rollout is not making progress - last change 2025-01-01T10:00:00Z; DaemonSet "/openshift-sdn/sdn" rollout is not making progress'
    expect: error
    findings: 1
  - name: the older wording, with a crash
    paste: 'DaemonSet "openshift-sdn/sdn" rollout is not making progress - pod sdn-b7x2k is in CrashLoopBackOff State'
    expect: error
    cites: [sdn-b7x2k]
  - name: a roll-out that moves
    objects:
      - kind: ClusterOperator
        metadata: {name: network}
        status:
          conditions:
            - type: Progressing
              status: 'True'
              lastTransitionTime: ago(1h)
              message: 'DaemonSet "/openshift-multus/multus" update is rolling out (3 out of 6 updated)'
    expect: quiet
