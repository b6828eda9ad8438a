format: 1
id: velero-location-unavailable
title: Velero cannot use a backup storage location
severity: error
explanation: >-
  Velero lists each location's bucket every minute. While that fails, no backup to it starts, none can be
  restored from it, and expired ones are not removed. The provider's error tells whether the credentials, the
  bucket's name or region, its certificate or the network is at fault.
remedy: >-
  Compare the bucket, region and address in `oc -n {{ namespace }} get backupstoragelocations -o yaml` with the
  provider's, and check that the address answers from Velero's pod, through the proxy if there is one. Make
  changes in the DataProtectionApplication, which overwrites the location.
risk: disruptive
references:
  - vmware-tanzu/velero pkg/controller/backup_storage_location_controller.go
  - openshift/oadp-operator docs/TROUBLESHOOTING.md
  - https://github.com/velero-io/velero/issues/6439
  - https://github.com/velero-io/velero/issues/3044

select:
  - objects: BackupStorageLocation.velero.io
    let:
      location: name
      why: message
    when: object.status.phase == 'Unavailable' && why != '' && !why.matches('invalid top-level|unable to locate \\w+ plugin')
    evidence:
      - {field: object.status.message, label: the provider's error}
      - {field: object.spec.objectStorage.bucket, label: the bucket}
  - messages:
      - 'Backup ?(?:Storage ?)?Location "(?<location>[^"\\]+)" is unavailable: (?<why>.*)'
      - 'Error (?:listing backups in backup store|getting (?:a )?backup store).*?(?:backupLocation|backup-storage-location)=(?:[\w-]+/)?(?<location>[\w.-]+) .*?error="(?<why>.*)'
    channels: [logs]
    keyed_by: location
    unless: 'invalid top-level|unable to locate \w+ plugin'
    recovered_by: valid, marking as available
    when: get('BackupStorageLocation.velero.io', namespace, location).status.phase != 'Available'
    evidence:
      - {capture: why, label: the provider's error}

finding:
  refines: true
  subject: BackupStorageLocation {{ namespace }}/{{ location }}
  title: "Velero cannot use backup storage location {{ location }}: {{ gist(why) }}"
  breaks: BackupStorageLocation.velero.io {{ namespace }}/{{ location }}
  variants:
    - when: why.matches('(?i)AccessDenied|InvalidAccessKeyId|SignatureDoesNotMatch|ExpiredToken|NoCredentialProviders|Authorization(Failure|PermissionMismatch)|AuthenticationFailed|AADSTS|invalid_grant|WebIdentityErr|failed to (refresh cached|get shared config)|Error 403|(StatusCode|status code). 40[13]')
      title: "The storage behind location {{ location }} refuses Velero's credentials: {{ why.extract('(?i)AccessDenied|InvalidAccessKeyId|SignatureDoesNotMatch|ExpiredToken|NoCredentialProviders|AADSTS[0-9]+') ?? gist(why) }}"
      remedy: >-
        Check the Secret that the location names, `cloud-credentials` by default. Its key must hold the
        provider's file format without quotes, under the profile that the location uses, for an identity that
        may list, read, write and delete in the bucket.
      risk: disruptive
    - when: why.contains('x509')
      title: "Velero does not trust the certificate of backup storage location {{ location }}: {{ why.extract('x509: ([^\"\\\\\\\\]*)') }}"
      remedy: >-
        Put the CA of the storage, in base64, into `objectStorage.caCert` of that location in the
        DataProtectionApplication, and use an address that the certificate names.
      risk: disruptive
    - when: why.matches('(?i)NoSuchBucket|ContainerNotFound|bucket doesn.t exist')
      title: The bucket of backup storage location {{ location }} does not exist
      remedy: >-
        Correct the bucket's name in the DataProtectionApplication. Create the bucket only if it never held
        backups, since Velero drops the completed Backups that it does not find there. Storage other than AWS
        usually also needs `s3ForcePathStyle` and `s3Url` in the location's `config`.
      risk: disruptive

tests:
  - name: the key was rotated
    objects:
      - {apiVersion: velero.io/v1, kind: BackupStorageLocation, metadata: {name: default, namespace: openshift-adp}, spec: {objectStorage: {bucket: backups}}, status: {phase: Unavailable, message: 'BackupStorageLocation "default" is unavailable: rpc error: code = Unknown desc = InvalidAccessKeyId: The AWS Access Key Id you provided does not exist in our records.'}}
    expect: error
    says: ["credentials: InvalidAccessKeyId"]
  - name: the storage has a private CA
    paste: 'time="2024-03-01T10:00:00Z" level=error msg="Error listing backups in backup store" backupLocation=openshift-adp/default controller=backup-sync error="rpc error: x509: certificate signed by unknown authority" logSource="a.go:1"'
    expect: error
    says: [caCert, 'default: certificate signed by unknown authority']
  - name: it is available again
    objects:
      - {apiVersion: velero.io/v1, kind: BackupStorageLocation, metadata: {name: default, namespace: openshift-adp}, status: {phase: Available}}
    logs:
      - {container: openshift-adp/velero-1/velero, repeat: 9, lines: ['BackupStorageLocation "default" is unavailable: i/o timeout']}
    expect: quiet
