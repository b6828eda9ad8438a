format: 1
id: velero-restarted-during-run
title: Velero restarted in the middle of a backup or restore
severity: error
explanation: >-
  Velero and its node agent cannot resume their work, and mark as failed whatever was in progress when they
  start. They usually died for lack of memory, which grows with the number of objects and files, or their node
  was drained.
remedy: >-
  See why with `oc -n {{ namespace }} describe pods -l component=velero`. If it was `OOMKilled`, raise
  `podConfig.resourceAllocations` for Velero or the node agent in the DataProtectionApplication. Then start a
  new run.
risk: disruptive
references:
  - vmware-tanzu/velero pkg/cmd/server/server.go
  - openshift/oadp-operator docs/TROUBLESHOOTING.md

select:
  - messages: '(?:found|get) a \w+ with status "\w+" during the (?:server|node-agent) starting'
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
      - label: it was cut off by a restart

finding:
  subject: The restarts in {{ namespace }}
  title: Velero restarted during {{ backup.metadata.name ?? name ?? 'a run' }}, which therefore failed
  breaks: 'Backup.velero.io {{ namespace }}/{{ backup.metadata.name }}'
  suspects: ['Deployment {{ namespace }}/velero', 'DaemonSet {{ namespace }}/node-agent']

tests:
  - name: the server was killed
    objects:
      - &failed
        apiVersion: velero.io/v1
        kind: Backup
        metadata: {name: daily-1, namespace: openshift-adp, creationTimestamp: ago(5h), labels: {velero.io/schedule-name: daily}}
        status: {phase: Failed, failureReason: 'found a backup with status "InProgress" during the server starting, mark it as "Failed"'}
    expect: error
    says: [during daily-1, resourceAllocations]
  - name: the next backup completed
    objects:
      - *failed
      - {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-2, namespace: openshift-adp, creationTimestamp: ago(1h), labels: {velero.io/schedule-name: daily}}, status: {phase: Completed}}
    expect: quiet
