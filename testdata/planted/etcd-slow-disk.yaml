name: slow disks bring elections, timeouts and a degraded API server
version: 4.18.1
objects:
  - kind: ClusterOperator
    metadata: {name: openshift-apiserver}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(20m)
          message: >-
            APIServerWorkloadDegraded: etcdserver: request timed out
logs:
  - {container: &member openshift-etcd/etcd-master-0/etcd, lines: ['{"level":"warn","msg":"slow fdatasync","took":"3.4s","expected-duration":"1s"}'], repeat: 60, from: 40m}
  - {container: *member, lines: ['{"level":"warn","msg":"apply request took too long","took":"3.6s","expected-duration":"200ms"}'], repeat: 500, from: 40m}
  - {container: *member, lines: ['{"level":"info","msg":"raft.node: a1 elected leader b2 at term 40"}'], repeat: 9, from: 35m}
first: etcd-slow-disk
culprit: etcd-master-0
proof: slow fdatasync
explains: [etcd-slow-requests, etcd-leader-churn, etcd-quorum-lost, operator-degraded]
