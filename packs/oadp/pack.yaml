format: 1
name: oadp
title: OADP and Velero
covers: >-
  Backup storage locations and repositories that cannot be used, and why a backup or restore failed or left out
  a volume. A failure is no longer reported once a later backup of its schedule has completed, or after a week.
references:
  - openshift/oadp-operator must-gather/pkg/templates/summary.go
  - vmware-tanzu/velero pkg/apis/velero/v1

products:
  - name: OADP and Velero
    namespaces: [openshift-adp, velero, open-cluster-management-backup]
    groups: [oadp.openshift.io, velero.io]
    component: The OADP team

health:
  - {kind: BackupStorageLocation.velero.io, field: status.phase, healthy: [Available], failed: [Unavailable]}
  - {kind: BackupRepository.velero.io, field: status.phase, healthy: [Ready], failed: [NotReady]}
  - kind: Backup.velero.io
    field: status.phase
    healthy: [Completed]
    progressing: &running [New, Queued, ReadyToStart, InProgress, 'WaitingForPluginOperations*', 'Finalizing*', Deleting]
    failed: &failed [Failed, PartiallyFailed, FailedValidation]
    message: status.failureReason
  - {kind: Restore.velero.io, field: status.phase, healthy: [Completed], progressing: *running, failed: *failed, message: status.failureReason}
  - {kind: DataUpload.velero.io, field: status.phase, healthy: [Completed], failed: [Failed]}
  - {kind: DataDownload.velero.io, field: status.phase, healthy: [Completed], failed: [Failed]}
  - {kind: PodVolumeBackup.velero.io, field: status.phase, healthy: [Completed], failed: [Failed]}
  - {kind: PodVolumeRestore.velero.io, field: status.phase, healthy: [Completed], failed: [Failed]}

edges:
  - {from: BackupStorageLocation.velero.io, field: spec.credential.name, to: Secret}
  - {from: VolumeSnapshotLocation.velero.io, field: spec.credential.name, to: Secret}
  - {from: DataProtectionApplication.oadp.openshift.io, field: 'spec.backupLocations[].velero.credential.name', to: Secret}
  - {from: Backup.velero.io, field: spec.storageLocation, to: BackupStorageLocation.velero.io}
  - {from: Schedule.velero.io, field: spec.template.storageLocation, to: BackupStorageLocation.velero.io}
  - {from: BackupRepository.velero.io, field: spec.backupStorageLocation, to: BackupStorageLocation.velero.io}
  - {from: DataUpload.velero.io, field: spec.backupStorageLocation, to: BackupStorageLocation.velero.io}
  - {from: PodVolumeBackup.velero.io, field: spec.backupStorageLocation, to: BackupStorageLocation.velero.io}
  # A backup expires, and its restores stay.
  - {from: Restore.velero.io, field: spec.backupName, to: Backup.velero.io, optional: true}

dependencies:
  - {from: Backup.velero.io, on: Deployment, name: velero}
  - {from: Restore.velero.io, on: Deployment, name: velero}
  - {from: BackupStorageLocation.velero.io, on: Deployment, name: velero}
  - {from: DataUpload.velero.io, on: DaemonSet, name: node-agent}
  - {from: DataDownload.velero.io, on: DaemonSet, name: node-agent}
  - {from: PodVolumeBackup.velero.io, on: DaemonSet, name: node-agent}
  - {from: PodVolumeRestore.velero.io, on: DaemonSet, name: node-agent}

# Each run's log and description. The rules take {command} as the name of the run.
layout:
  - {path: 'namespaces/{namespace}/velero.io/backups/describe-{command}.txt', as: output}
  - {path: 'namespaces/{namespace}/velero.io/backups/{command}.log', as: output}
  - {path: 'namespaces/{namespace}/velero.io/restores/describe-{command}.txt', as: output}
  - {path: 'namespaces/{namespace}/velero.io/restores/{command}.log', as: output}
  - {path: oadp-must-gather-summary.md, as: skip}

noise:
  - messages: ['received EOF, stopping recv loop', 'level=(info|debug) msg="plugin process exited"']
    containers: [velero]
    because: Velero starts and stops its plug-ins for each check of a location.
  - messages: ['already exists\. Warning: the in-cluster version is different']
    containers: [velero]
    because: A restore leaves alone the objects that every new namespace gets.
  - messages: ['the object has been modified; please apply your changes']
    because: Several controllers write the same resources, and each retries.
