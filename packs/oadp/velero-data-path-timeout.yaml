format: 1
id: velero-data-path-timeout
title: Velero gives up on moving a volume's data
severity: error
explanation: >-
  The data mover first makes a claim from the snapshot and starts a pod on it, within 30 minutes, and then has
  four hours to copy. It times out when that claim is not bound, the pod is not scheduled, or the volume is too
  large for the time.
remedy: >-
  During the next run, see what waits with `oc -n {{ namespace }} get pods,pvc,datauploads,datadownloads`.
  Storage that copies a whole snapshot to make a claim needs a longer `dataMoverPrepareTimeout` for the node
  agent.
risk: disruptive
references:
  - vmware-tanzu/velero pkg/controller/data_upload_controller.go
  - vmware-tanzu/velero pkg/podvolume/backupper.go
  - https://github.com/velero-io/velero/issues/8113

select:
  - messages:
      - timeout on preparing (?:data upload|data download|PVB|PVR)
      - timed out waiting for all PodVolume(?:Backups|Restores) to complete
      - Asynchronous action timed out
    channels: [logs, outputs, statuses]
    keyed_by: []
    # Velero says it once for each backup, and it holds until a later one of that schedule completes.
    count: 1
    window: 24h
    let:
      backup: >-
        get('Backup.velero.io', namespace, kind == 'Backup' ? name : channel == 'outputs' ? container :
        firstOf(object.metadata.labels['velero.io/backup-name'], message.extract(r'\bbackup=(?:[\w-]+/)?([\w.-]+)')))
    when: >-
      !(age(firstOf(backup, object).metadata.creationTimestamp) > duration('168h') && (has(backup.metadata) || channel == 'statuses')) &&
      !objects('Backup.velero.io', namespace).exists(it, it.status.phase == 'Completed' &&
      it.metadata.creationTimestamp > backup.metadata.creationTimestamp &&
      it.metadata.labels['velero.io/schedule-name'] == backup.metadata.labels['velero.io/schedule-name'])
    evidence:
      - label: Velero gave up

finding:
  subject: The data paths of {{ namespace }}
  title: "Velero gave up on a volume's data: {{ match }}"
  breaks: 'Backup.velero.io {{ namespace }}/{{ backup.metadata.name }}'
  suspects: DaemonSet {{ namespace }}/node-agent
  variants:
    - when: "!match.contains('preparing')"
      remedy: >-
        Check in `oc -n {{ namespace }} get podvolumebackups,podvolumerestores,datauploads` whether the bytes
        were still rising. If so, raise `itemOperationTimeout` in the Backup, or
        `spec.configuration.nodeAgent.timeout` in the DataProtectionApplication. If not, read that node's
        agent's log.
      risk: disruptive

tests:
  - name: the claim for the snapshot was never bound
    objects:
      - &backup {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-1, namespace: openshift-adp, creationTimestamp: ago(5h), labels: {velero.io/schedule-name: daily}}, status: {phase: PartiallyFailed}}
      - &upload {apiVersion: velero.io/v2alpha1, kind: DataUpload, metadata: {name: daily-1-a, namespace: openshift-adp, labels: {velero.io/backup-name: daily-1}}, status: {phase: Failed, message: timeout on preparing data upload}}
    expect: error
    says: [dataMoverPrepareTimeout]
  - name: the next backup completed
    objects:
      - *backup
      - *upload
      - {apiVersion: velero.io/v1, kind: Backup, metadata: {name: daily-2, namespace: openshift-adp, creationTimestamp: ago(1h), labels: {velero.io/schedule-name: daily}}, status: {phase: Completed}}
    expect: quiet
