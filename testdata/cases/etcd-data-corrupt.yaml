tests:
  - name: a member dies on its log
    objects:
      - kind: Pod
        metadata: {name: etcd-master-1, namespace: openshift-etcd}
        spec: {nodeName: master-1}
        status:
          containerStatuses:
            - {name: etcd, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m)}}}
    logs:
      - {container: openshift-etcd/etcd-master-1/etcd, previous: true, lines: &crc ['{"level":"fatal","msg":"failed to read WAL, cannot be repaired","error":"walpb: crc mismatch"}'], from: 2m}
    expect: error
    subject: etcd member master-1
  - name: a lost snapshot, pasted
    paste: 'panic: failed to recover v3 backend from snapshot'
    expect: error
  - name: a broken database, pasted
    paste: 'panic: freepages: failed to get all reachable pages (page 3411: multiple references)'
    expect: error
  - name: the alarm, and its refusals
    logs:
      - {container: openshift-kube-apiserver/kube-apiserver-master-0/kube-apiserver, lines: ['etcdserver: corrupt cluster'], repeat: 30}
    files:
      etcd_info/member_list.json: '{"members":[{"ID":161,"name":"master-0","peerURLs":["https://10.1.0.10:2380"]},{"ID":12379813738877118345,"name":"master-1","peerURLs":["https://10.1.0.11:2380"]},{"ID":163,"name":"master-2","peerURLs":["https://10.1.0.12:2380"]}]}'
      etcd_info/alarm_list.json: '{"alarms":[{"memberID":12379813738877118345,"alarm":2}]}'
    expect: error
    subject: etcd member master-1
    findings: 1
  - name: an application's own etcd
    logs:
      - {container: shop/etcd-0/etcd, lines: *crc, repeat: 9}
    expect: quiet
  - name: the wording of older releases
    paste: |
      panic: tocommit(4711) is out of range [lastIndex(0)]
    expect: error
  - name: two members are damaged, so neither can be replaced
    objects:
      - {kind: Pod, metadata: {name: etcd-master-0, namespace: openshift-etcd}, spec: {nodeName: master-0}, status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(30m)}]}}
      - {kind: Pod, metadata: {name: etcd-master-1, namespace: openshift-etcd}, spec: {nodeName: master-1}, status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(30m)}]}}
      - {kind: Pod, metadata: {name: etcd-master-2, namespace: openshift-etcd}, spec: {nodeName: master-2}, status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(30m)}]}}
    logs:
      - {container: openshift-etcd/etcd-master-0/etcd, lines: ['walpb: crc mismatch'], repeat: 5}
      - {container: openshift-etcd/etcd-master-1/etcd, lines: ['walpb: crc mismatch'], repeat: 5}
    expect: error
    says: [disaster recovery]
    never_says: [member remove]
  - name: a record runs past the end of the log
    logs:
      - {container: openshift-etcd/etcd-master-1/etcd, from: 2m, lines: ['{"level":"fatal","msg":"failed to read WAL, cannot be repaired","error":"unexpected EOF: [wal] max entry size limit exceeded when decoding \"0000-0000.wal\", recBytes: 13"}']}
    expect: warning
    subject: etcd member master-1
  - name: etcd repairs that record
    logs:
      - {container: openshift-etcd/etcd-master-1/etcd, from: 2m, lines: ['{"level":"info","msg":"repaired WAL","error":"unexpected EOF: [wal] max entry size limit exceeded when reading \"0000-0000.wal\", recBytes: 13"}']}
    expect: quiet
  - name: the repair fails
    paste: '{"level":"fatal","msg":"failed to repair WAL","error":"unexpected EOF"}'
    expect: error
  - name: the wording of etcd 3.3
    paste: 'C | etcdserver: read wal error (wal: snapshot not found) and cannot be repaired'
    expect: error
  - name: the database has no valid header
    paste: |
      {"level":"panic","ts":"2024-03-01T10:00:00.000Z","caller":"backend/backend.go:189","msg":"failed to open database","path":"/var/lib/etcd/member/snap/db","error":"invalid database"}
    expect: error
  - name: its list of free pages is damaged
    paste: |
      panic: invalid freelist page: 1217, page type is leaf
    expect: error
  - name: a repair fails, in the text format
    paste: |
      2020-03-01 10:00:00.000000 C | etcdserver: WAL error (unexpected EOF) cannot be repaired
    expect: error
  - name: the replacement has the step of the quorum guard
    logs:
      - {container: openshift-etcd/etcd-master-1/etcd, lines: ['panic: invalid freelist page: 1217, page type is leaf']}
    expect: warning
    says: [turn the quorum guard off]
