format: 1
id: velero-volume-unreadable
title: Velero's node agent may not read or write a volume's files
severity: error
explanation: >-
  The node agent works as root, which an NFS export with root squashing turns into nobody. Files that only their
  owner may read are then left out of a backup, and a restore cannot write them.
remedy: >-
  Add the group that owns the files to `spec.configuration.nodeAgent.supplementalGroups` in the
  DataProtectionApplication, and let that group read them.
risk: disruptive
references:
  - openshift/oadp-operator docs/TROUBLESHOOTING.md

select:
  - messages:
      - '/host_pods/\S+ .{0,80}?(?:permission denied|operation not permitted)'
      - '(?:error running restic (?:backup|restore)|data path (?:backup|restore) failed|Failed to run kopia (?:backup|restore)).*(?:permission denied|operation not permitted)'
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
      - label: the agent is refused

finding:
  subject: The file rights of {{ namespace }}
  title: Velero's node agent is denied access to a volume's files
  breaks: 'Backup.velero.io {{ namespace }}/{{ backup.metadata.name }}'

tests:
  - name: an export squashes root
    objects:
      - &backup {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-1, namespace: openshift-adp, creationTimestamp: ago(5h), labels: {velero.io/schedule-name: daily}}, status: {phase: PartiallyFailed}}
      - &volume {apiVersion: velero.io/v1, kind: PodVolumeBackup, metadata: {name: daily-1-a, namespace: openshift-adp, labels: {velero.io/backup-name: daily-1}}, status: {phase: Failed, message: 'open /host_pods/1a/volumes/kubernetes.io~nfs/pv-1/data: permission denied'}}
    expect: error
    says: [supplementalGroups]
  - name: the next backup completed
    objects:
      - *backup
      - *volume
      - {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-2, namespace: openshift-adp, creationTimestamp: ago(1h), labels: {velero.io/schedule-name: daily}}, status: {phase: Completed}}
    expect: quiet
