format: 1
id: ceph-filesystem-down
title: CephFS has no working metadata server
severity: error
explanation: >-
  Without an active metadata server (MDS), every CephFS volume hangs and none mounts. The servers may be
  crashing, often for lack of memory while they replay their journal, or waiting for the pools, or Ceph may have
  marked the metadata damaged. A failover takes about a minute, and is harmless.
remedy: >-
  Read `ceph fs status` in the toolbox (`oc -n {{ ceph.metadata.namespace ?? 'openshift-storage' }} rsh
  deploy/rook-ceph-tools`), and `oc -n {{ ceph.metadata.namespace }} get pods -l app=rook-ceph-mds`. Give a
  server that is killed during replay more memory, and let it finish. If a rank is damaged, call support;
  resetting the journal or the file system loses metadata.
risk: disruptive
references:
  - https://github.com/rook/rook/issues/5846
  - https://github.com/rook/rook/issues/16408

select:
  - objects: CephCluster.ceph.rook.io
    each: "['MDS_DAMAGE', 'MDS_ALL_DOWN', 'FS_WITH_FAILED_MDS', 'FS_DEGRADED', 'MDS_READ_ONLY']"
    let:
      ceph: object
      said: object.status.ceph.details[item].message
      pod: &pod objects('Pod', ceph.metadata.namespace).filter(it, it.metadata.name.startsWith('rook-ceph-mds-') && it.condition('Ready').status != 'True')[0]
    when: said != ''
    evidence:
      - {field: said, label: 'Ceph raises {{ item }}'}
  - messages:
      - '(?<said>\d+ filesystems? (?:is|are) (?:offline|degraded))'
      - '(?<said>\d+ filesystems? ha(?:s|ve) a failed mds daemon)'
      - '(?<said>\d+ mds daemons? damaged)'
    keyed_by: []
    channels: [outputs, logs]
    containers: [ceph_health_detail, ceph_status, mon, rook-ceph-operator]
    unless: Health check cleared
    recovered_by: 'Cluster is now healthy|\bhealth: HEALTH_OK'
    let:
      ceph: objects('CephCluster.ceph.rook.io')[0]
      pod: *pod
    evidence:
      - label: CephFS does not serve

finding:
  subject: CephFS
  title: "CephFS does not serve: {{ said }}"
  breaks: ['CephCluster.ceph.rook.io {{ ceph.metadata.namespace }}/{{ ceph.metadata.name }}', Ceph.ceph.rook.io filesystem]
  suspects:
    - Ceph.ceph.rook.io pools
    - Pod {{ pod.metadata.namespace }}/{{ pod.metadata.name }}
    - Deployment {{ pod.metadata.namespace }}/{{ pod.metadata.name.extract('^(.*)-[a-z0-9]+-[a-z0-9]+$') }}
  variants:
    # The time is that of the whole cluster's health, so it dates this check only while it is fresh.
    - when: age(ceph.status.ceph.lastChanged) < duration('3m')
      since: ceph.status.ceph.lastChanged
      grace: 3m

tests:
  - name: both servers are down
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {lastChanged: ago(1h), details: {MDS_ALL_DOWN: {message: 1 filesystem is offline}, FS_DEGRADED: {message: 1 filesystem is degraded}}}}}
      - {kind: Pod, metadata: {name: rook-ceph-mds-files-a-6d5f-x2x, namespace: openshift-storage}, status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]}}
    expect: error
    says: [1 filesystem is offline]
  - name: only the standby is missing
    files:
      ceph/must_gather_commands/ceph_status: 'HEALTH_WARN insufficient standby MDS daemons available'
    expect: quiet
