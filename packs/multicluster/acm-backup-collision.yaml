format: 1
id: acm-backup-collision
title: Two hubs back up to the same location
severity: error
explanation: >-
  A hub stops its backups when it sees that another hub writes to the same location, or has restored the managed
  clusters from it. They do not resume by themselves.
remedy: >-
  Decide which hub is the active one. On that hub alone, create a new BackupSchedule in place of this one. Leave
  the other without a schedule.
risk: disruptive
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
