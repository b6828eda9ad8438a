format: 1
id: velero-repository-unusable
title: Velero cannot open a backup repository
severity: error
explanation: >-
  Kopia and restic keep each namespace's volume data in a repository in the bucket. If the bucket was emptied or
  changed, the BackupRepository still points to the old one. If the password Secret was replaced, the repository
  cannot be decrypted. Every volume backup of that namespace then fails.
remedy: >-
  Start a new repository only if the old one's files are gone for good, and not merely under another bucket or
  prefix. Older backups have then lost their volume data, so look for a lifecycle rule on the bucket. Remove the
  one stale resource with `oc -n {{ namespace }} delete backuprepository <name>`, and the next backup creates
  another.
risk: destructive
references:
  - openshift/oadp-operator docs/TROUBLESHOOTING.md
  - https://github.com/velero-io/velero/issues/6810
  - https://github.com/velero-io/velero/issues/6431

select:
  - messages:
      - repository not initialized in the provided storage
      - 'unable to open config file: Stat: .*'
      - invalid repository password|wrong password or no key found
      - 'error to (?:init|connect) backup repo: .*'
      - repository is already locked .*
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
      - label: the repository's error

finding:
  subject: The backup repositories of {{ namespace }}
  title: Velero's backup repository is no longer in the bucket
  breaks: 'Backup.velero.io {{ namespace }}/{{ backup.metadata.name }}'
  variants:
    - when: message.matches('invalid repository password|wrong password')
      title: Velero's backup repository has another password than its Secret
      remedy: >-
        Save a copy of Secret `velero-repo-credentials`, since newer repositories need its present password.
        Then put back the one with which this repository was created. Without that the volume data of existing
        backups cannot be read, so keep the bucket as it is.
      risk: disruptive
    - when: message.contains('already locked')
      title: Velero's backup repository is locked
      remedy: >-
        Check that no backup, restore or maintenance job is running, from this cluster or another. Velero then
        removes stale locks by itself. Do not remove the lock of a running process.
      risk: read-only
    # restic cannot open its config file without access to the bucket either.
    - when: "!message.matches('(?i)not initialized|unable to open config.*(key does not exist|object doesn.t exist|BlobNotFound)')"
      title: "Velero cannot connect to its backup repository: {{ gist(match) }}"
      remedy: >-
        The node agent reaches the bucket by itself. Check that the location's credentials, region and CA also
        work from its pods, with `oc -n {{ namespace }} logs daemonset/node-agent`.
      risk: read-only

tests:
  - name: the bucket was emptied
    objects:
      - {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-1, namespace: openshift-adp, creationTimestamp: ago(5h), labels: {velero.io/schedule-name: daily}}, status: {phase: PartiallyFailed}}
    logs: &gone
      - {container: openshift-adp/velero-1/velero, until: 5h, lines: ['level=error backup=openshift-adp/daily-1 error="error to connect backup repo: error to connect to repository: repository not initialized in the provided storage"']}
    expect: warning
    says: [no longer in the bucket]
  - name: the password was replaced
    objects:
      - {apiVersion: velero.io/v1, kind: BackupRepository, metadata: {name: shop-default-kopia, namespace: openshift-adp}, status: {phase: NotReady, message: 'error to connect to repository: invalid repository password'}}
    expect: error
    never_says: [delete backuprepository]
  - name: restic is denied access
    objects:
      - {apiVersion: velero.io/v1, kind: BackupRepository, metadata: {name: shop-default-restic, namespace: openshift-adp}, status: {phase: NotReady, message: 'Fatal: unable to open config file: Stat: Access Denied.'}}
    expect: error
    never_says: [delete backuprepository, no longer in the bucket]
  - name: restic's files are gone
    objects:
      - {apiVersion: velero.io/v1, kind: BackupRepository, metadata: {name: shop-default-restic, namespace: openshift-adp}, status: {phase: NotReady, message: 'Fatal: unable to open config file: Stat: The specified key does not exist.'}}
    expect: error
    says: [no longer in the bucket]
  - name: another program's restic
    logs:
      - {container: shop/volsync-src-1/restic, lines: ['Fatal: wrong password or no key found']}
    expect: quiet
  - name: the next backup completed
    objects:
      - {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-1, namespace: openshift-adp, creationTimestamp: ago(5h), labels: {velero.io/schedule-name: daily}}, status: {phase: PartiallyFailed}}
      - {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-2, namespace: openshift-adp, creationTimestamp: ago(1h), labels: {velero.io/schedule-name: daily}}, status: {phase: Completed}}
    logs: *gone
    expect: quiet
