format: 1
id: velero-request-invalid
title: Velero refuses a backup, restore or schedule
severity: error
explanation: >-
  Velero checks each request before it starts. One that names a location that is missing, unavailable or
  read-only, a backup that does not exist, or filters that contradict each other, does nothing at all. A refused
  Schedule makes no backups.
remedy: >-
  Correct what the message names. A Schedule can be edited, but a Backup or Restore must be created again under
  a new name.
risk: disruptive
references:
  - vmware-tanzu/velero pkg/controller/backup_controller.go
  - vmware-tanzu/velero pkg/controller/restore_controller.go

select:
  - objects: [Backup.velero.io, Restore.velero.io, Schedule.velero.io]
    let:
      why: object.status.validationErrors[0]
      location: firstOf(object.spec.storageLocation, why.extract(r'(?:BSL|[Ll]ocation) (\S+) is'))
    when: >-
      object.status.phase == 'FailedValidation' && (kind == 'Schedule' ||
      (!(age(object.metadata.creationTimestamp) > duration('24h')) &&
      !(kind == 'Backup' ? objects('Backup.velero.io', namespace) : objects('Restore.velero.io', namespace)).exists(it,
      it.status.phase == 'Completed' && it.metadata.creationTimestamp > object.metadata.creationTimestamp)))
    evidence:
      - {field: why, label: why it is refused}

finding:
  subject: "{{ kind }}s of {{ namespace }}: {{ why }}"
  title: "Velero refuses {{ kind }} {{ name }}: {{ why }}"
  breaks: object
  variants:
    - when: why.matches('(?i)location|BSL')
      suspects: BackupStorageLocation.velero.io {{ namespace }}/{{ location }}

tests:
  - name: a schedule's time is misspelt
    objects:
      - {apiVersion: velero.io/v1, kind: Schedule, metadata: {name: daily, namespace: openshift-adp, creationTimestamp: ago(9d)}, status: {phase: FailedValidation, validationErrors: ['invalid schedule: expected exactly 5 fields, found 4']}}
    expect: error
    says: [expected exactly 5 fields]
  - name: the location is read-only
    objects:
      - &refused {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-1, namespace: openshift-adp, creationTimestamp: ago(5h)}, spec: {storageLocation: default}, status: {phase: FailedValidation, validationErrors: ["backup can't be created because backup storage location default is currently in read-only mode"]}}
    expect: error
  - name: the next backup completed
    objects:
      - *refused
      - {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-2, namespace: openshift-adp, creationTimestamp: ago(1h), labels: {velero.io/schedule-name: daily}}, status: {phase: Completed}}
    expect: quiet
