format: 1
id: velero-node-agent-missing
title: Velero's node agent does not run where a volume is
severity: error
explanation: >-
  A file system backup reads each volume on its pod's node. Where no node agent runs, as on tainted infra or
  storage nodes, those volumes are left out and the backup is PartiallyFailed.
remedy: >-
  Compare `oc -n {{ namespace }} get pods -l name=node-agent -o wide` with the nodes. Turn on
  `spec.configuration.nodeAgent` in the DataProtectionApplication, and give its `podConfig` tolerations for the
  missing nodes.
risk: disruptive
references:
  - vmware-tanzu/velero pkg/nodeagent/node_agent.go
  - openshift/oadp-operator api/v1alpha1/dataprotectionapplication_types.go

select:
  - messages: daemonset pod not found in running state in node (?<host>[\w.-]*\w)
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
      - label: no agent runs there

finding:
  subject: The node agent of {{ namespace }}
  title: Velero's node agent does not run on {{ host }}, so volumes there are not backed up
  breaks: 'Backup.velero.io {{ namespace }}/{{ backup.metadata.name }}'
  suspects: ['DaemonSet {{ namespace }}/node-agent', 'node {{ host }}']

tests:
  - name: the plug-in's log of the backup says so
    objects:
      - {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-1, namespace: openshift-adp, creationTimestamp: ago(5h), labels: {velero.io/schedule-name: daily}}, status: {phase: PartiallyFailed}}
    files: &skipped
      namespaces/openshift-adp/velero.io/backups/daily-1.log: 'level=error msg="Error backing up item" error="daemonset pod not found in running state in node infra-0"'
    expect: error
    says: [infra-0, tolerations]
  - name: the next backup completed
    objects:
      - {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-1, namespace: openshift-adp, creationTimestamp: ago(5h), labels: {velero.io/schedule-name: daily}}, status: {phase: PartiallyFailed}}
      - {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-2, namespace: openshift-adp, creationTimestamp: ago(1h), labels: {velero.io/schedule-name: daily}}, status: {phase: Completed}}
    files: *skipped
    expect: quiet
