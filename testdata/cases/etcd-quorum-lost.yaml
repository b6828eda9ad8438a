tests:
  - name: the operator counts one member of three
    objects:
      - {kind: ClusterOperator, metadata: {name: etcd}, status: {conditions: [{type: Degraded, status: 'True', lastTransitionTime: ago(20m), message: 'EtcdMembersDegraded: 1 of 3 members are available, master-1 is unhealthy, master-2 is unhealthy'}]}}
    expect: error
    says: [master-1 and master-2]
  - name: no member knows a leader
    files:
      etcd_info/endpoint_status.json: '[{"Status":{"dbSize":1000,"errors":["etcdserver: no leader"]}}]'
      etcd_info/endpoint_health.json: '[{"endpoint":"https://10.1.0.11:2379","health":false,"error":"context deadline exceeded"}]'
    expect: error
    cites: [no leader]
  - name: clients find no leader until the end
    logs:
      - {container: &api openshift-kube-apiserver/kube-apiserver-master-0/kube-apiserver, lines: &leaderless ['apiserver received an error: etcdserver: no leader'], repeat: 90, from: 15m}
    expect: error
  - name: requests time out in spite of a quorum
    logs:
      - {container: *api, lines: ['apiserver received an error: etcdserver: request timed out'], repeat: 90, from: 15m}
    files: &quorum {etcd_info/endpoint_health.json: '[{"endpoint":"https://10.1.0.10:2379","health":true}]'}
    expect: warning
    says: [comes and goes]
    never_says: [Restore from a backup]
  - name: an outage that ended
    logs:
      - {container: *api, lines: *leaderless, repeat: 90, from: 65m, until: 60m}
    expect: recovered
  - name: one election
    logs:
      - {container: *api, lines: [Serving securely], from: 2h}
      - {container: *api, lines: *leaderless, repeat: 90, from: 65s, until: 60s}
    expect: quiet
  - name: one member is cut off
    logs:
      - {container: openshift-etcd/etcd-master-1/etcd, lines: *leaderless, repeat: 90, from: 15m}
    files: *quorum
    expect: quiet
  - name: an alarm fails the health checks
    files:
      etcd_info/endpoint_health.json: '[{"endpoint":"https://10.1.0.10:2379","health":false,"error":"Active Alarm(s): NOSPACE "}]'
    expect: quiet
  - name: the wording of etcd's second API
    paste: |
      client: etcd cluster is unavailable or misconfigured; error #0: client: etcd member http://127.0.0.1:2379 has no leader
    expect: error
    says: [no leader]
