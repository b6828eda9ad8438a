format: 1
id: velero-bucket-shared
title: A backup location holds directories that are not Velero's
severity: error
explanation: >-
  Velero refuses a bucket, or a prefix in it, that has top-level directories it does not know. They belong to
  another application, to another Velero with a prefix, or to OADP's own image backups when the location has no
  prefix.
remedy: >-
  Give the location an `objectStorage.prefix` of its own in the DataProtectionApplication, or its own bucket.
  Backups at the old level then show only through a location that points there. Do not delete the directories,
  which are someone's data.
risk: disruptive
references:
  - vmware-tanzu/velero pkg/persistence/object_store.go
  - openshift/oadp-operator docs/TROUBLESHOOTING.md

select:
  - messages: 'Backup stor(?:e|age) contains (?:\d+ )?invalid top-level directories: (?<directories>\[[^\]]*\])'
    channels: [logs, statuses]
    let:
      location: "kind == 'BackupStorageLocation' ? name : message.extract(r'(?i)location \\W*([\\w.-]+)\\W* is unavailable')"
    when: get('BackupStorageLocation.velero.io', namespace, location).status.phase != 'Available'
    evidence:
      - label: these are not Velero's

finding:
  subject: The backup bucket of {{ namespace }}
  title: "Velero refuses its bucket, which has invalid top-level directories: {{ directories }}"
  breaks: BackupStorageLocation.velero.io {{ namespace }}/{{ location }}

tests:
  - name: the registry uses the same bucket
    objects:
      - {apiVersion: velero.io/v1, kind: BackupStorageLocation, metadata: {name: default, namespace: openshift-adp}, status: {phase: Unavailable, message: &shared 'BackupStorageLocation "default" is unavailable: Backup store contains invalid top-level directories: [docker]'}}
    expect: error
    says: ['[docker]', Do not delete]
  - name: a prefix was set
    objects:
      - {apiVersion: velero.io/v1, kind: BackupStorageLocation, metadata: {name: default, namespace: openshift-adp}, status: {phase: Available}}
    logs:
      - {container: openshift-adp/velero-1/velero, repeat: 9, lines: [*shared]}
    expect: quiet
