name: a member crashes on its damaged log
version: 4.18.1
objects:
  - kind: ClusterOperator
    metadata: {name: etcd}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(35m)
          message: >-
            EtcdMembersDegraded: 2 of 3 members are available, master-1 is unhealthy
  - kind: Pod
    metadata: {name: etcd-master-1, namespace: openshift-etcd}
    spec: {nodeName: master-1, hostNetwork: true}
    status:
      phase: Running
      conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
      containerStatuses:
        - name: etcd
          ready: false
          restartCount: 11
          state: {waiting: {reason: CrashLoopBackOff}}
          lastState: {terminated: {exitCode: 1, finishedAt: ago(2m)}}
  - {kind: Node, metadata: {name: master-1}, status: {addresses: [{address: 10.1.0.11}], conditions: [{type: Ready, status: 'True'}]}}
logs:
  - {container: openshift-etcd/etcd-master-1/etcd, previous: true, lines: ['{"level":"fatal","msg":"failed to read WAL, cannot be repaired","error":"walpb: crc mismatch"}'], from: 2m}
  - {container: openshift-etcd/etcd-master-0/etcd, lines: ['{"msg":"prober detected unhealthy status","remote-peer-id":"abcdef0123456789","error":"dial tcp 10.1.0.11:2380: connect: connection refused"}'], repeat: 400, from: 40m}
first: etcd-data-corrupt
culprit: etcd-master-1
proof: crc mismatch
explains: [crash-loop, etcd-member-unhealthy, etcd-peer-unreachable, operator-degraded]
