tests:
  - name: the install is two hours old
    updating_to: 4.16.2
    files: &listed {etcd_info/member_list.json: '{"members":[{"ID":1,"name":"etcd-bootstrap"},{"ID":2,"name":"master-0"},{"ID":3,"name":"master-1"}]}'}
    expect: error
    says: [2 members besides]
  - name: the host was destroyed too early
    objects:
      - {kind: ClusterOperator, metadata: {name: etcd}, status: {conditions: [{type: Degraded, status: 'True', lastTransitionTime: ago(2h), message: 'EtcdMembersDegraded: 3 of 4 members are available, etcd-bootstrap is unhealthy'}]}}
    expect: error
    says: [member remove]
  - name: the install is young
    objects:
      - {kind: ClusterVersion, metadata: {name: version}, status: {desired: {version: 4.16.2}, history: [{state: Partial, version: 4.16.2, startedTime: ago(15m)}]}}
    files: *listed
    expect: info
  - name: it was removed
    files: {etcd_info/member_list.json: '{"members":[{"ID":161,"name":"master-0","peerURLs":["https://10.1.0.10:2380"]},{"ID":12379813738877118345,"name":"master-1","peerURLs":["https://10.1.0.11:2380"]},{"ID":163,"name":"master-2","peerURLs":["https://10.1.0.12:2380"]}]}'}
    expect: quiet
  - name: a master's member is down too
    objects:
      - {kind: ClusterOperator, metadata: {name: etcd}, status: {conditions: [{type: Degraded, status: 'True', lastTransitionTime: ago(2h), message: 'EtcdMembersDegraded: 2 of 4 members are available, etcd-bootstrap is unhealthy, master-1 is unhealthy'}]}}
    expect: error
    says: [bring back master-1]
    never_says: [member remove]
