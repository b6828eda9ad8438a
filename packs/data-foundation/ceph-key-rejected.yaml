format: 1
id: ceph-key-rejected
title: Ceph rejects a client's or a daemon's key
severity: error
explanation: >-
  The key in a Secret is not the one that the monitors know, or lacks a capability. After a reinstall the
  monitors have often started on an earlier cluster's data under `/var/lib/rook`. With an external cluster, the
  user was changed or removed there.
remedy: >-
  Compare the `fsid` in Secret `rook-ceph-mon` with the one in the monitors' logs. If they differ, find out
  whose data the monitors hold before anything is removed. For an external cluster, run the exporter script
  there again and import its output. Do not delete `rook-ceph-mon`, which holds the cluster's identity.
risk: disruptive
references:
  - rook/rook Documentation/Troubleshooting/ceph-common-issues.md
  - ceph/ceph-csi internal/util/conn_pool.go

select:
  - messages:
      - RADOS permission (?:denied|error) \(error connecting to the cluster\)
      - 'rados: ret=-(?:13, Permission denied|1, Operation not permitted)'
      - handle_auth_bad_method server allowed_methods \[[\d,]+\] but i only support
      - The keyring does not match the existing keyring
    channels: [logs, events, statuses]
    let:
      ceph: objects('CephCluster.ceph.rook.io')[0]
    evidence:
      - label: the key is refused
  - objects: CephCluster.ceph.rook.io
    let:
      ceph: object
      said: object.status.ceph.details.error.message
    when: said.matches('(?i)permission (denied|error)|errno 13')
    evidence:
      - {field: said, label: Rook's key is refused}

finding:
  subject: Ceph's keys
  title: Ceph rejects the key of {{ workload ?? 'a client' }}
  breaks: object
  suspects: Ceph.ceph.rook.io clocks

tests:
  - name: Rook is locked out
    objects:
      - {apiVersion: ceph.rook.io/v1, kind: CephCluster, metadata: {name: ceph, namespace: openshift-storage}, status: {ceph: {details: {error: {message: 'failed to get status. [errno 13] RADOS permission denied (error connecting to the cluster)'}}}}}
    expect: error
  - name: the CSI driver is locked out
    paste: 'rpc error: code = Internal desc = failed to get connection: connecting failed: rados: ret=-13, Permission denied'
    expect: error
  - name: a timeout is another fault
    logs:
      - {container: openshift-storage/csi-rbdplugin-1/csi-rbdplugin, lines: ['failed to get connection: connecting failed: rados: ret=-110, Connection timed out'], repeat: 9}
    expect: quiet
