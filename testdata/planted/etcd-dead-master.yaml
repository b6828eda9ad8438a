name: a dead master takes its member, and one pod of each DaemonSet, with it
version: 4.18.1
objects:
  - kind: Node
    metadata: {name: master-1, labels: {node-role.kubernetes.io/master: ''}}
    status:
      addresses: [{type: InternalIP, address: 10.1.0.11}]
      conditions: [{type: Ready, status: Unknown, reason: NodeStatusUnknown, lastTransitionTime: ago(50m), message: Kubelet stopped posting node status.}]
  - kind: ClusterOperator
    metadata: {name: etcd}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(45m)
          message: >-
            EtcdMembersDegraded: 2 of 3 members are available, master-1 is unhealthy
  - kind: ClusterOperator
    metadata: {name: network}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(38m)
          message: >-
            DaemonSet "/openshift-multus/multus" rollout is not making progress
  - kind: ClusterOperator
    metadata: {name: dns}
    status:
      conditions:
        - type: Progressing
          status: 'True'
          lastTransitionTime: ago(50m)
          message: >-
            DNS "default" reports Progressing=True: "Have 5 available DNS pods, want 6."
  - kind: ClusterOperator
    metadata: {name: monitoring}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(35m)
          message: >-
            waiting for DaemonSetRollout of openshift-monitoring/node-exporter: got 1 unavailable nodes
logs:
  - {container: openshift-etcd/etcd-master-0/etcd, lines: ['{"msg":"prober detected unhealthy status","remote-peer-id":"abcdef0123456789","error":"dial tcp 10.1.0.11:2380: i/o timeout"}'], repeat: 500, from: 50m}
files:
  monitoring/prometheus/rules.json: '{"data":{"groups":[{"rules":[{"alerts":[{"state":"firing","labels":{"alertname":"KubeNodeUnreachable","severity":"warning","node":"master-1","namespace":"openshift-monitoring"}}]}]}]}}'
first: node-unreachable
culprit: master-1
proof: Kubelet stopped posting
explains: [etcd-member-unhealthy, etcd-peer-unreachable, network-rollout-hung, cluster-dns-degraded, monitoring-rollout-failed, alert-firing]
