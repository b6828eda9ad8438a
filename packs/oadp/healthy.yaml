tests:
  - name: a daily schedule whose last backup completed after one that did not
    version: 4.18.9
    objects:
      - apiVersion: oadp.openshift.io/v1alpha1
        kind: DataProtectionApplication
        metadata: {name: dpa, namespace: openshift-adp}
        status: {conditions: [{type: Reconciled, status: 'True', reason: Complete, message: Reconcile complete, lastTransitionTime: ago(30d)}]}
      - {apiVersion: velero.io/v1, kind: BackupStorageLocation, metadata: {name: default, namespace: openshift-adp}, spec: {provider: aws, default: true, objectStorage: {bucket: backups, prefix: prod}}, status: {phase: Available, lastValidationTime: ago(30s)}}
      - {apiVersion: velero.io/v1, kind: Schedule, metadata: {name: daily, namespace: openshift-adp, creationTimestamp: ago(30d)}, spec: {schedule: 0 1 * * *}, status: {phase: Enabled, lastBackup: ago(2h)}}
      - apiVersion: velero.io/v1
        kind: Backup
        metadata: {name: daily-20240301010000, namespace: openshift-adp, creationTimestamp: ago(20h), labels: &daily {velero.io/schedule-name: daily}}
        spec: {storageLocation: default}
        status: {phase: PartiallyFailed, errors: 1, startTimestamp: ago(20h), completionTimestamp: ago(19h)}
      - apiVersion: velero.io/v2alpha1
        kind: DataUpload
        metadata: {name: daily-20240301010000-4m5h5, generateName: daily-20240301010000-, namespace: openshift-adp, creationTimestamp: ago(20h), labels: {velero.io/backup-name: daily-20240301010000}}
        status: {phase: Completed, startTimestamp: ago(20h), completionTimestamp: ago(19h)}
      - apiVersion: velero.io/v1
        kind: Backup
        metadata: {name: daily-20240302010000, namespace: openshift-adp, creationTimestamp: ago(2h), labels: *daily}
        spec: {storageLocation: default}
        status: {phase: Completed, warnings: 2, startTimestamp: ago(2h), completionTimestamp: ago(1h), progress: {itemsBackedUp: 412, totalItems: 412}}
      - apiVersion: velero.io/v1
        kind: Restore
        metadata: {name: drill, namespace: openshift-adp, creationTimestamp: ago(40m)}
        spec: {backupName: daily-20240302010000}
        status: {phase: Completed, warnings: 6, startTimestamp: ago(40m), completionTimestamp: ago(35m)}
      - apiVersion: velero.io/v1
        kind: BackupRepository
        metadata: {name: shop-default-kopia, namespace: openshift-adp}
        spec: {backupStorageLocation: default}
        status: {phase: Ready, recentMaintenance: [{result: Succeeded, startTimestamp: ago(2h)}, {result: Succeeded, startTimestamp: ago(1h)}]}
      - {kind: Pod, metadata: {name: velero-6d5f-x2x, namespace: openshift-adp}, status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9d)}]}}
    logs:
      - container: openshift-adp/velero-6d5f-x2x/velero
        repeat: 30
        lines:
          - 'level=info msg="BackupStorageLocations is valid, marking as available" backup-storage-location=openshift-adp/default'
          - 'level=info msg="received EOF, stopping recv loop" err="rpc error: code = Unavailable desc = error reading from server: EOF"'
    files:
      namespaces/openshift-adp/velero.io/backups/daily-20240301010000.log: |
        time="2024-03-01T01:02:00Z" level=error msg="Error executing hook" backup=openshift-adp/daily-20240301010000 error="command terminated with exit code 1"
      namespaces/openshift-adp/velero.io/restores/describe-drill.txt: |
        Phase:  Completed
        Warnings:
          Namespaces:
            shop:  could not restore, ConfigMap "kube-root-ca.crt" already exists. Warning: the in-cluster version is different than the backed-up version
