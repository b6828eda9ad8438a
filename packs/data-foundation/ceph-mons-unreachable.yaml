format: 1
id: ceph-mons-unreachable
title: Ceph's monitors do not answer
severity: error
explanation: >-
  Rook cannot get a status from Ceph. Either most monitors are down, so that there is no quorum and all I/O
  waits, or the network does not carry ports 3300 and 6789 to them. A single timeout is harmless.
remedy: >-
  See how many monitors run with `oc -n {{ namespace }} get pods -l app=rook-ceph-mon -o wide`, and bring back
  their pods or nodes. If most run, test ports 3300 and 6789 from the operator's pod, and the MTU between the
  nodes. Keep every monitor's data directory and claim. Rebuilding the quorum from one monitor is a last resort,
  to be done with support.
risk: disruptive
references:
  - rook/rook pkg/operator/ceph/cluster/cephstatus.go
  - rook/rook pkg/operator/ceph/cluster/mon/mon.go
  - openshift/runbooks alerts/openshift-container-storage-operator/CephMonQuorumLost.md

select:
  - objects: CephCluster.ceph.rook.io
    let:
      ceph: object
      said: firstOf(object.status.ceph.details.error.message, message)
      pod: &pod objects('Pod', ceph.metadata.namespace).filter(it, it.metadata.name.matches('^rook-ceph-mon-[a-z]+-') && it.condition('Ready').status != 'True')[0]
    when: said.matches('(?is)(ceph status|get status|mon quorum|quorum.status).*(timed out|timeout|errno 110|exceeded max retry)')
    evidence:
      - {field: said, label: Rook gets no answer}
  - messages:
      - 'monclient\(hunting\): authenticate timed out'
      - RADOS timed out \(error connecting to the cluster\)
      - exceeded max retry count waiting for monitors to reach quorum
      - 'failed to get (?:ceph status|mon quorum status)\W.*(?:timed out|timeout)'
    channels: [logs]
    window: 10m
    let:
      ceph: objects('CephCluster.ceph.rook.io')[0]
      pod: *pod
    # A status that Rook has just fetched proves that the monitors answer.
    when: >-
      !(ceph.status.ceph.health in ['HEALTH_OK', 'HEALTH_WARN'] && age(ceph.status.ceph.lastChecked) < duration('5m'))
    evidence:
      - label: no monitor answers

finding:
  subject: Ceph's quorum
  title: Ceph's monitors do not answer, so they have no quorum or cannot be reached
  notes: Pod {{ pod.metadata.name }} is not ready.
  breaks: ['CephCluster.ceph.rook.io {{ ceph.metadata.namespace }}/{{ ceph.metadata.name }}', Ceph.ceph.rook.io pools]
  suspects:
    - Ceph.ceph.rook.io monitors
    - Ceph.ceph.rook.io clocks
    - Pod {{ pod.metadata.namespace }}/{{ pod.metadata.name }}
    - Deployment {{ pod.metadata.namespace }}/{{ pod.metadata.name.extract('^rook-ceph-mon-[a-z]+') }}
    - node {{ pod.spec.nodeName }}

tests:
  - name: Rook's status call times out
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {health: HEALTH_ERR, details: {error: {message: 'failed to get status. . timed out: exit status 1', severity: Urgent}}}}}
      - {kind: Pod, metadata: {name: rook-ceph-mon-a-6d5f-x2x, namespace: openshift-storage}, spec: {nodeName: worker-0}, status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]}}
    expect: error
    says: [rook-ceph-mon-a-6d5f-x2x]
  - name: a pasted command
    paste: '[errno 110] RADOS timed out (error connecting to the cluster)'
    expect: error
  - name: the monitors answer Rook
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {health: HEALTH_OK, lastChecked: ago(1m)}}}
    logs:
      - {container: openshift-storage/tools-1/tools, lines: ['monclient(hunting): authenticate timed out after 300'], repeat: 9}
    expect: quiet
