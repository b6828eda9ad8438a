tests:
  - name: it restarts on its old data
    objects:
      - kind: Pod
        metadata: {name: etcd-master-1, namespace: openshift-etcd}
        spec: {nodeName: master-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(30m)}]}
    logs:
      - {container: &member openshift-etcd/etcd-master-1/etcd, lines: &removed ['{"error":"the member has been permanently removed from the cluster"}'], repeat: 6}
    expect: error
  - name: its data was wiped, but it is still listed
    paste: '{"level":"fatal","msg":"discovery failed","error":"member 8e9e05c52164694d has already been bootstrapped"}'
    expect: error
  - name: it was left out of a restore
    paste: 'E | rafthttp: request sent was ignored (cluster ID mismatch: peer[b2]=c3, local=d4)'
    expect: error
  - name: it was replaced
    objects:
      - kind: Pod
        metadata: {name: etcd-master-1, namespace: openshift-etcd}
        spec: {nodeName: master-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(30s)}]}
    logs:
      - {container: *member, previous: true, lines: *removed, from: 20m}
    expect: quiet
  - name: a peer refuses its messages
    paste: '{"level":"error","caller":"rafthttp/util.go:99","msg":"request sent was ignored due to cluster ID mismatch","remote-peer-id":"8e9e05c52164694d"}'
    expect: error
  - name: the healthy members log the mismatch too
    objects:
      - {kind: Pod, metadata: {name: etcd-master-0, namespace: openshift-etcd}, spec: {nodeName: master-0}, status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(30m)}]}}
      - {kind: Pod, metadata: {name: etcd-master-1, namespace: openshift-etcd}, spec: {nodeName: master-1}, status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(30m)}]}}
      - {kind: Pod, metadata: {name: etcd-master-2, namespace: openshift-etcd}, spec: {nodeName: master-2}, status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(30m)}]}}
    logs:
      - container: openshift-etcd/etcd-master-0/etcd
        lines: ['{"level":"warn","msg":"request sent was ignored by remote peer due to cluster ID mismatch","remote-peer-id":"91bc","local-member-id":"8e9e","local-member-cluster-id":"bbbb"}']
        repeat: 20
      - container: openshift-etcd/etcd-master-1/etcd
        lines: ['{"level":"warn","msg":"request sent was ignored by remote peer due to cluster ID mismatch","remote-peer-id":"91bc","local-member-id":"8e9e","local-member-cluster-id":"bbbb"}']
        repeat: 20
    expect: warning
    findings: 1
    subject: etcd member master-2
    says: [on master-2 alone, no fault in 2 of the 3 members]
    never_says: [on master-0, on master-1, exec etcd-master-2]
  - name: the stray member is ready, as a cluster of its own
    objects:
      - {kind: Pod, metadata: {name: etcd-master-0, namespace: openshift-etcd}, spec: {nodeName: master-0}, status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(30m)}]}}
      - {kind: Pod, metadata: {name: etcd-master-1, namespace: openshift-etcd}, spec: {nodeName: master-1}, status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(30m)}]}}
      - {kind: Pod, metadata: {name: etcd-master-2, namespace: openshift-etcd}, spec: {nodeName: master-2}, status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(30m)}]}}
    logs:
      - container: openshift-etcd/etcd-master-0/etcd
        lines: ['{"level":"warn","msg":"request sent was ignored by remote peer due to cluster ID mismatch","remote-peer-id":"91bc","local-member-id":"8e9e","local-member-cluster-id":"aaaa"}']
        repeat: 20
      - container: openshift-etcd/etcd-master-1/etcd
        lines: ['{"level":"warn","msg":"request sent was ignored by remote peer due to cluster ID mismatch","remote-peer-id":"91bc","local-member-id":"8e9e","local-member-cluster-id":"bbbb"}']
        repeat: 20
      - container: openshift-etcd/etcd-master-2/etcd
        lines: ['{"level":"warn","msg":"request sent was ignored by remote peer due to cluster ID mismatch","remote-peer-id":"91bc","local-member-id":"8e9e","local-member-cluster-id":"bbbb"}']
        repeat: 20
    expect: warning
    findings: 1
    subject: etcd member master-0
  - name: one log does not show which side is the majority
    logs:
      - container: openshift-etcd/etcd-master-0/etcd
        lines: ['{"level":"warn","msg":"request sent was ignored by remote peer due to cluster ID mismatch","remote-peer-id":"91bc","local-member-id":"8e9e","local-member-cluster-id":"aaaa"}']
        repeat: 20
    expect: warning
    says: [does not say which]
    never_says: [member remove, aside]
  - name: another member is down as well
    objects:
      - {kind: Pod, metadata: {name: etcd-master-0, namespace: openshift-etcd}, spec: {nodeName: master-0}, status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(30m)}]}}
      - {kind: Pod, metadata: {name: etcd-master-1, namespace: openshift-etcd}, spec: {nodeName: master-1}, status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(30m)}]}}
      - {kind: Pod, metadata: {name: etcd-master-2, namespace: openshift-etcd}, spec: {nodeName: master-2}, status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(30m)}]}}
    logs:
      - {container: *member, lines: *removed, repeat: 6}
    expect: error
    says: [disaster recovery]
    never_says: [member remove, aside]
