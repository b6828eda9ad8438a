format: 1
id: velero-item-failed
title: Velero fails to back up an item
severity: error
role: symptom
explanation: >-
  A PartiallyFailed backup only counts its errors. Each is in the backup's log, with the object or volume that
  the backup therefore lacks.
remedy: >-
  List them all with `oc -n {{ namespace }} exec deployment/velero -- ./velero backup describe
  {{ backup.metadata.name }} --details`, and correct what they name. Do not rely on this backup for those items.
risk: disruptive
references:
  - https://github.com/velero-io/velero/issues/5402
  - vmware-tanzu/velero pkg/backup/item_backupper.go

select:
  - messages: 'msg="Error backing up item".*? error="(?<why>(?:[^"\\]|\\.)*)'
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
      - {capture: why, label: why the item is missing}

finding:
  subject: The items of {{ namespace }}
  title: "{{ backup.metadata.name ?? 'A backup' }} lacks an item: {{ gist(why) }}"
  breaks: 'Backup.velero.io {{ namespace }}/{{ backup.metadata.name }}'

tests:
  - name: a volume is in another region
    objects:
      - {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-1, namespace: openshift-adp, creationTimestamp: ago(5h), labels: {velero.io/schedule-name: daily}}, status: {phase: PartiallyFailed}}
    logs: &failed
      - {container: openshift-adp/velero-1/velero, until: 5h, lines: ['level=error msg="Error backing up item" backup=openshift-adp/daily-1 error="error getting volume info: rpc error: code = Unknown desc = InvalidVolume.NotFound" name=db-0']}
    expect: warning
    says: [InvalidVolume.NotFound, backup describe daily-1]
  - name: the next backup completed
    objects:
      - {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-1, namespace: openshift-adp, creationTimestamp: ago(5h), labels: {velero.io/schedule-name: daily}}, status: {phase: PartiallyFailed}}
      - {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-2, namespace: openshift-adp, creationTimestamp: ago(1h), labels: {velero.io/schedule-name: daily}}, status: {phase: Completed}}
    logs: *failed
    expect: quiet
