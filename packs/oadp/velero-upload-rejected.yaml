format: 1
id: velero-upload-rejected
title: The object store rejects Velero's uploads
severity: error
explanation: >-
  The location looks available, since listing works, but every backup fails when it is written. Storage other
  than AWS often rejects the checksums that the AWS plug-in sends since version 1.9. Otherwise the identity may
  not write, or the bucket is full.
remedy: >-
  Check that the location's identity may write to the bucket, and that the bucket has room and no policy that
  demands other headers.
risk: read-only
references:
  - openshift/oadp-operator docs/upgrade_1-3_to_1-4.md
  - https://github.com/velero-io/velero/issues/8408

select:
  - messages: 'error putting object \S+ (?<why>.*)'
    channels: [logs, outputs, statuses]
    keyed_by: []
    # Velero says it once for each backup, and it holds until a later one of that schedule completes.
    count: 1
    window: 24h
    let:
      backup: >-
        get('Backup.velero.io', namespace, kind == 'Backup' ? name : channel == 'outputs' ? container :
        firstOf(object.metadata.labels['velero.io/backup-name'], message.extract(r'\bbackup=(?:[\w-]+/)?([\w.-]+)')))
    # Other programs say the same.
    when: >-
      (channel == 'outputs' || object.apiVersion.startsWith('velero.io/') || message.matches('(?i)velero|logSource=|backup=')) &&
      !(age(firstOf(backup, object).metadata.creationTimestamp) > duration('168h') && (has(backup.metadata) || channel == 'statuses')) &&
      !objects('Backup.velero.io', namespace).exists(it, it.status.phase == 'Completed' &&
      it.metadata.creationTimestamp > backup.metadata.creationTimestamp &&
      it.metadata.labels['velero.io/schedule-name'] == backup.metadata.labels['velero.io/schedule-name'])
    evidence:
      - {capture: why, label: the store's answer}

finding:
  subject: The uploads of {{ namespace }}
  title: "The object store rejects Velero's uploads: {{ why.extract('api error ([^\"]*)') ?? gist(why) }}"
  breaks: 'Backup.velero.io {{ namespace }}/{{ backup.metadata.name }}'
  variants:
    - when: why.matches('(?i)sha256|checksum|digest|aws-chunked|NotImplemented|MissingContentLength|SignatureDoesNotMatch')
      remedy: >-
        Set `checksumAlgorithm` to an empty string in the location's `config`, in the DataProtectionApplication.
        If that is not enough, use the plug-in `legacy-aws` in place of `aws`.
      risk: disruptive

tests:
  - name: the store does not know the checksum
    objects:
      - &failed
        apiVersion: velero.io/v1
        kind: Backup
        metadata: {name: daily-1, namespace: openshift-adp, creationTimestamp: ago(5h), labels: {velero.io/schedule-name: daily}}
        status: {phase: Failed, failureReason: 'rpc error: code = Unknown desc = error putting object backups/daily-1/velero-backup.json: operation error S3: PutObject, api error XAmzContentSHA256Mismatch: UnknownError'}
    expect: error
    says: [checksumAlgorithm]
  - name: the next backup completed
    objects:
      - *failed
      - {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-2, namespace: openshift-adp, creationTimestamp: ago(1h), labels: {velero.io/schedule-name: daily}}, status: {phase: Completed}}
    expect: quiet
