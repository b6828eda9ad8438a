name: the object store's key was rotated, so backups are refused
version: 4.18.1
objects:
  - apiVersion: velero.io/v1
    kind: BackupStorageLocation
    metadata: {name: offsite, namespace: openshift-adp}
    status:
      phase: Unavailable
      message: 'BackupStorageLocation "offsite" is unavailable: rpc error: code = Unknown desc = InvalidAccessKeyId: The AWS Access Key Id you provided does not exist in our records.'
  - apiVersion: velero.io/v1
    kind: Backup
    metadata: {name: daily-20240302010000, namespace: openshift-adp, creationTimestamp: ago(2h)}
    spec: {storageLocation: offsite}
    status:
      phase: FailedValidation
      validationErrors: ["backup can't be created because BackupStorageLocation offsite is in Unavailable status."]
first: velero-location-unavailable
culprit: offsite
proof: InvalidAccessKeyId
explains: [velero-request-invalid, resource-unhealthy]
