format: 1
id: velero-snapshot-class-missing
title: Velero finds no VolumeSnapshotClass for a volume
severity: error
explanation: >-
  A CSI backup needs a VolumeSnapshotClass of the volume's driver that is the default, the only one, or labelled
  for Velero. Without one, the backup holds the claim but none of its data.
remedy: >-
  Find the driver's class in `oc get volumesnapshotclasses`, and mark it with `oc label volumesnapshotclass
  <class> velero.io/csi-volumesnapshot-class=true`. If the driver has no snapshots, back those volumes up with
  `defaultVolumesToFsBackup`.
risk: disruptive
references:
  - vmware-tanzu/velero pkg/util/csi/volume_snapshot.go
  - vmware-tanzu/velero pkg/backup/actions/csi/pvc_action.go

select:
  - messages: failed to get VolumeSnapshotClass for (?<what>(?:StorageClass|provisioner) [\w./-]*\w)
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
      - label: no class fits

finding:
  subject: The snapshot classes for {{ namespace }}
  title: Velero has no VolumeSnapshotClass for {{ what }}, so its volumes are not backed up
  breaks: 'Backup.velero.io {{ namespace }}/{{ backup.metadata.name }}'

tests:
  - name: no class has the label
    objects:
      - {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-1, namespace: openshift-adp, creationTimestamp: ago(5h), labels: {velero.io/schedule-name: daily}}, status: {phase: PartiallyFailed}}
    logs: &none
      - {container: openshift-adp/velero-1/velero, until: 5h, lines: ['level=error backup=openshift-adp/daily-1 error="failed to get volumesnapshotclass for storageclass fast: no class has the label"']}
    expect: warning
    says: [storageclass fast]
  - name: the next backup completed
    objects:
      - {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-1, namespace: openshift-adp, creationTimestamp: ago(5h), labels: {velero.io/schedule-name: daily}}, status: {phase: PartiallyFailed}}
      - {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-2, namespace: openshift-adp, creationTimestamp: ago(1h), labels: {velero.io/schedule-name: daily}}, status: {phase: Completed}}
    logs: *none
    expect: quiet
