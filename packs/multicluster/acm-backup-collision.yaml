format: 1
id: acm-backup-collision
title: Two hubs back up to the same location
severity: error
explanation: >-
  A hub stops its backups when it sees that another hub writes to the same location, or has restored the managed
  clusters from it. They do not resume by themselves.
remedy: >-
  Replace this BackupSchedule only if this hub is the active one, and the other no longer writes to the same
  storage. If it sets `useOwnerReferencesInBackup`, its Backup objects go with it. Save its YAML, delete it, and
  create it again on this hub alone.
risk: destructive
references:
  - stolostron/cluster-backup-operator controllers/schedule.go

select:
  - objects: BackupSchedule.cluster.open-cluster-management.io
    when: object.status.phase == 'BackupCollision'
    evidence:
      - {field: object.status.lastMessage, label: the other hub}
      - {field: object.status.phase, label: no more backups are made}

finding:
  title: This hub has stopped its backups, because another hub uses the same location
  breaks: object

tests:
  - name: the passive hub has a schedule too
    objects:
      - {apiVersion: cluster.open-cluster-management.io/v1beta1, kind: BackupSchedule, metadata: &schedule {name: hub, namespace: open-cluster-management-backup}, status: {phase: BackupCollision, lastMessage: 'Backup acm-resources-schedule-1, from cluster with id [1a] is using the same storage location.'}}
    expect: error
  - name: it is the only one
    objects:
      - {apiVersion: cluster.open-cluster-management.io/v1beta1, kind: BackupSchedule, metadata: *schedule, status: {phase: Enabled}}
    expect: quiet
