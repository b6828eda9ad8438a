tests:
  - name: one member is cut off, and blames both others
    logs:
      - {container: openshift-etcd/etcd-master-0/etcd, lines: &timeout ['{"msg":"prober detected unhealthy status","round-tripper-name":"ROUND_TRIPPER_SNAPSHOT","remote-peer-id":"abcdef0123456789","rtt":"0s","error":"dial tcp 10.1.0.11:2380: i/o timeout"}'], repeat: 200}
      - {container: openshift-etcd/etcd-master-2/etcd, lines: *timeout, repeat: 200}
      - container: openshift-etcd/etcd-master-1/etcd
        lines:
          - '{"msg":"failed to reach the peer URL","address":"https://10.1.0.10:2380/version","remote-member-id":"1111111111111111","error":"i/o timeout"}'
          - '{"msg":"failed to reach the peer URL","address":"https://10.1.0.12:2380/version","remote-member-id":"3333333333333333","error":"i/o timeout"}'
        repeat: 200
    files: &members {etcd_info/member_list.json: '{"members":[{"ID":161,"name":"master-0","peerURLs":["https://10.1.0.10:2380"]},{"ID":12379813738877118345,"name":"master-1","peerURLs":["https://10.1.0.11:2380"]},{"ID":163,"name":"master-2","peerURLs":["https://10.1.0.12:2380"]}]}'}
    expect: warning
    subject: etcd member master-1
    findings: 1
    says: [cut off]
  - name: the peer is not running, in the text format
    logs:
      - {container: openshift-etcd/etcd-master-0/etcd, lines: ['W | rafthttp: health check for peer abcdef0123456789 could not connect: dial tcp 10.1.0.11:2380: connect: connection refused'], repeat: 200}
    files: *members
    expect: warning
    says: [master-1 does not answer]
  - name: dropped messages name the peer by its ID
    logs:
      - {container: openshift-etcd/etcd-master-0/etcd, lines: ['{"msg":"dropped internal Raft message since sending buffer is full (overloaded network)","local-member-id":"1111111111111111","remote-peer-id":"abcdef0123456789"}'], repeat: 200}
    files: *members
    expect: warning
    subject: etcd member master-1
  - name: two restarts, minutes apart
    logs:
      - {container: openshift-etcd/etcd-master-0/etcd, lines: *timeout, repeat: 20, from: 10m, until: 9m}
      - {container: openshift-etcd/etcd-master-0/etcd, lines: *timeout, repeat: 20, from: 2m, until: 1m}
    expect: quiet
  - name: a journal without the package name
    paste: |
      Nov  8 16:23:09 master-0 etcd: health check for peer 4a1f5805326a5b0c could not connect: dial tcp 10.0.0.2:2380: i/o timeout
    expect: error
  - name: a rejected certificate is no fault of a firewall
    paste: |
      {"level":"warn","ts":"2024-03-01T10:00:00.000Z","msg":"prober detected unhealthy status","remote-peer-id":"abcdef0123456789","error":"x509: certificate signed by unknown authority"}
    expect: error
    says: ['peer certificate is rejected']
    never_says: ['Allow TCP']
