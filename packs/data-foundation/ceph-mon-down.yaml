format: 1
id: ceph-mon-down
title: A Ceph monitor is out of quorum
severity: error
explanation: >-
  Ceph serves for as long as most of its monitors agree, so with three, the loss of one more stops all I/O. Rook
  replaces a monitor after ten minutes, if another node can take it. It is harmless while the monitor's node
  reboots.
remedy: >-
  Find the monitor with `oc -n {{ ceph.metadata.namespace }} get pods -l app=rook-ceph-mon -o wide`, and bring
  back its pod or its node. If the pod runs, check that ports 3300 and 6789 are open between the monitors. Do
  not restart the others or drain their nodes until it is back.
risk: disruptive
references:
  - ceph/ceph src/mon/HealthMonitor.cc
  - https://github.com/rook/rook/issues/10746

select:
  - objects: CephCluster.ceph.rook.io
    let:
      ceph: object
      said: object.status.ceph.details.MON_DOWN.message
      pod: &pod objects('Pod', ceph.metadata.namespace).filter(it, it.metadata.name.matches('^rook-ceph-mon-[a-z]+-') && it.condition('Ready').status != 'True')[0]
    when: said != ''
    evidence:
      - {field: said, label: only these are in quorum}
  - messages: '(?<said>\d+/\d+ mons down, quorum [\w,.-]*\w)'
    keyed_by: []
    channels: [outputs, logs]
    containers: [ceph_health_detail, ceph_status, mon, rook-ceph-operator]
    unless: Health check cleared
    recovered_by: 'Cluster is now healthy|\bhealth: HEALTH_OK'
    let:
      ceph: objects('CephCluster.ceph.rook.io')[0]
      pod: *pod
    evidence:
      - label: only these are in quorum

finding:
  subject: Ceph's monitors
  title: Ceph has {{ said }}
  notes: Pod {{ pod.metadata.name }} is not ready.
  breaks: ['CephCluster.ceph.rook.io {{ ceph.metadata.namespace }}/{{ ceph.metadata.name }}', Ceph.ceph.rook.io redundancy]
  suspects: [Ceph.ceph.rook.io clocks, Ceph.ceph.rook.io monitors]
  variants:
    - when: has(pod.metadata)
      suspects:
        - Ceph.ceph.rook.io monitors
        - Pod {{ pod.metadata.namespace }}/{{ pod.metadata.name }}
        - Deployment {{ pod.metadata.namespace }}/{{ pod.metadata.name.extract('^rook-ceph-mon-[a-z]+') }}
        - node {{ pod.spec.nodeName }}
    # The time is that of the whole cluster's health, so it dates this check only while it is fresh.
    - when: age(ceph.status.ceph.lastChanged) < duration('10m')
      since: ceph.status.ceph.lastChanged
      grace: 10m

tests:
  - name: one of three is down
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {lastChanged: ago(1h), details: &down {MON_DOWN: {message: '1/3 mons down, quorum a,b'}}}}}
      - {kind: Pod, metadata: {name: rook-ceph-mon-c-6d5f-x2x, namespace: openshift-storage}, spec: {nodeName: worker-2}, status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]}}
    expect: error
    says: [rook-ceph-mon-c-6d5f-x2x is not ready]
  - name: it went down a moment ago
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {lastChanged: ago(2m), details: *down}}}
    expect: info
  - name: a pasted status
    paste: '[WRN] MON_DOWN: 1/3 mons down, quorum g,i'
    expect: error
  - name: all are in quorum
    files:
      ceph/must_gather_commands/ceph_status: 'mon: 3 daemons, quorum a,b,c (age 2d)'
    expect: quiet
