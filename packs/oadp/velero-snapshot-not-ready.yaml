format: 1
id: velero-snapshot-not-ready
title: A volume's snapshot does not become ready for Velero
severity: error
explanation: >-
  Velero waits ten minutes for the storage to take each CSI snapshot. The driver has refused it, as at its limit
  of snapshots for one volume, or is slower than that. The backup lacks that volume's data.
remedy: >-
  Read the driver's error in `oc get volumesnapshotcontents -o yaml`, or in the `csi-snapshotter` log of its
  controller. If snapshots are only slow, raise `csiSnapshotTimeout` in the Backup or Schedule.
risk: disruptive
references:
  - vmware-tanzu/velero pkg/util/csi/volume_snapshot.go
  - https://github.com/velero-io/velero/issues/6620
  - https://github.com/velero-io/velero/issues/5413

select:
  - messages:
      - 'Timed out awaiting reconciliation of VolumeSnapshot[^"]*'
      - 'CSI got timed out with error: .*'
      - 'volume snapshot is not ready until timeout.*'
      - '(?:fail(?:ed)? to wait (?:for )?VolumeSnapshot|error wait volume snapshot ready)[^"]*'
    channels: [logs, outputs, statuses]
    keyed_by: []
    # Velero says it once for each backup, and it holds until a later one of that schedule completes.
    count: 1
    window: 24h
    let:
      backup: >-
        get('Backup.velero.io', namespace, kind == 'Backup' ? name : channel == 'outputs' ? container :
        firstOf(object.metadata.labels['velero.io/backup-name'], message.extract(r'\bbackup=(?:[\w-]+/)?([\w.-]+)')))
    when: >-
      !(age(firstOf(backup, object).metadata.creationTimestamp) > duration('168h') && (has(backup.metadata) || channel == 'statuses')) &&
      !objects('Backup.velero.io', namespace).exists(it, it.status.phase == 'Completed' &&
      it.metadata.creationTimestamp > backup.metadata.creationTimestamp &&
      it.metadata.labels['velero.io/schedule-name'] == backup.metadata.labels['velero.io/schedule-name'])
    evidence:
      - label: Velero gave up on the snapshot

finding:
  subject: The snapshots of {{ namespace }}
  title: "A volume's snapshot for {{ backup.metadata.name ?? 'a backup' }} did not become ready: {{ gist(match) }}"
  breaks: 'Backup.velero.io {{ namespace }}/{{ backup.metadata.name }}'
  suspects: Ceph.ceph.rook.io pools

tests:
  - name: the data mover waited in vain
    objects:
      - &backup {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-1, namespace: openshift-adp, creationTimestamp: ago(5h), labels: {velero.io/schedule-name: daily}}, status: {phase: PartiallyFailed}}
      - &upload {apiVersion: velero.io/v2alpha1, kind: DataUpload, metadata: {name: daily-1-a, namespace: openshift-adp, labels: {velero.io/backup-name: daily-1}}, status: {phase: Failed, message: 'error to expose snapshot: error wait volume snapshot ready: timed out waiting for the condition'}}
    expect: error
    says: [daily-1, csiSnapshotTimeout]
  - name: the next backup completed
    objects:
      - *backup
      - *upload
      - {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-2, namespace: openshift-adp, creationTimestamp: ago(1h), labels: {velero.io/schedule-name: daily}}, status: {phase: Completed}}
    expect: quiet
