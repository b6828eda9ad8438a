format: 1
id: ceph-mds-overloaded
title: A CephFS metadata server is overloaded, or waits for a client
severity: warning
explanation: >-
  The metadata server's cache has outgrown its limit, its journal is not trimmed, or a client does not give back
  what it holds. File operations slow down, and the server may be killed for its memory. Volumes with millions
  of files are the usual cause.
remedy: >-
  In the toolbox (`oc -n {{ ceph.metadata.namespace ?? 'openshift-storage' }} rsh deploy/rook-ceph-tools`),
  `ceph health detail` names the server and any client. Raise the memory under `spec.resources.mds` of the
  StorageCluster, half of which becomes the cache; this restarts the servers. Ask support first if one is behind
  on trimming, since the file system is down while it replays its long journal. For one stuck client, move its
  pods off that node. Evicting a client loses its unwritten data.
risk: disruptive
references:
  - openshift/runbooks alerts/openshift-container-storage-operator/CephMdsCacheUsageHigh.md
  - https://github.com/rook/rook/issues/14309

select:
  - objects: CephCluster.ceph.rook.io
    each: "['MDS_CACHE_OVERSIZED', 'MDS_CLIENT_LATE_RELEASE', 'MDS_CLIENT_RECALL', 'MDS_CLIENT_OLDEST_TID', 'MDS_TRIM', 'MDS_SLOW_REQUEST']"
    let:
      ceph: object
      said: object.status.ceph.details[item].message
    when: said != ''
    evidence:
      - {field: said, label: 'Ceph raises {{ item }}'}
  - messages:
      - '(?<said>\d+ MDSs (?:report oversized cache|behind on trimming|report slow requests))'
      - '(?<said>\d+ clients failing to (?:respond to (?:capability release|cache pressure)|advance oldest client/flush tid))'
    keyed_by: []
    channels: [outputs, logs]
    containers: [ceph_health_detail, ceph_status, mon, rook-ceph-operator]
    unless: Health check cleared
    recovered_by: 'Cluster is now healthy|\bhealth: HEALTH_OK'
    let:
      ceph: objects('CephCluster.ceph.rook.io')[0]
    evidence:
      - label: the metadata server falls behind

finding:
  subject: CephFS's metadata servers
  title: "CephFS is slow: {{ said }}"
  concerns: 'CephCluster.ceph.rook.io {{ ceph.metadata.namespace }}/{{ ceph.metadata.name }}'
  suspects: [Ceph.ceph.rook.io pools, Ceph.ceph.rook.io requests]

tests:
  - name: the cache is too large
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {details: {MDS_CACHE_OVERSIZED: {message: 1 MDSs report oversized cache}}}}}
    expect: warning
    says: [spec.resources.mds]
  - name: a client holds on
    paste: 'HEALTH_WARN 1 clients failing to respond to capability release'
    expect: warning
  - name: the servers are well
    files:
      ceph/must_gather_commands/ceph_status: 'mds: 1/1 daemons up, 1 hot standby'
    expect: quiet
