format: 1
id: velero-hook-failed
title: A backup's or restore's hook fails
severity: error
explanation: >-
  Velero runs a hook's command in the application's pod, often to flush or freeze its data. When that fails the
  pod's volumes may be left out, or saved in an inconsistent state. A virtual machine's hook needs its guest
  agent.
remedy: >-
  Check the command, container and timeout in the pod's `hook.backup.velero.io` annotations or the Backup's
  `spec.hooks`. Make sure that the application was not left frozen.
risk: read-only
references:
  - vmware-tanzu/velero internal/hook/item_hook_handler.go

select:
  - messages: 'msg="Error executing hook".*?error="(?<why>(?:[^"\\]|\\.)*)'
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
      - {capture: why, label: the hook's error}

finding:
  subject: The hooks of {{ namespace }}
  title: "A hook of {{ backup.metadata.name ?? 'a backup or restore' }} failed: {{ gist(why) }}"
  breaks: 'Backup.velero.io {{ namespace }}/{{ backup.metadata.name }}'

tests:
  - name: the command fails
    objects:
      - {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-1, namespace: openshift-adp, creationTimestamp: ago(5h), labels: {velero.io/schedule-name: daily}}, status: {phase: PartiallyFailed}}
    logs: &failed
      - {container: openshift-adp/velero-1/velero, until: 5h, lines: ['level=error msg="Error executing hook" backup=openshift-adp/daily-1 error="command terminated with exit code 1" hookPhase=pre']}
    expect: warning
    says: [exit code 1]
  - name: the next backup completed
    objects:
      - {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-1, namespace: openshift-adp, creationTimestamp: ago(5h), labels: {velero.io/schedule-name: daily}}, status: {phase: PartiallyFailed}}
      - {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-2, namespace: openshift-adp, creationTimestamp: ago(1h), labels: {velero.io/schedule-name: daily}}, status: {phase: Completed}}
    logs: *failed
    expect: quiet
