format: 1
id: velero-plugin-missing
title: Velero lacks the plug-in for a provider
severity: error
explanation: >-
  Each provider of a location needs its plug-in in Velero's pod. Without it the location cannot be used at all.
remedy: >-
  Add the provider to `spec.configuration.velero.defaultPlugins` of the DataProtectionApplication, or correct
  the location's `provider`. Storage that speaks S3 uses `aws`.
risk: disruptive
references:
  - vmware-tanzu/velero pkg/plugin/clientmgmt/process/registry.go

select:
  - messages: unable to locate (?:ObjectStore|VolumeSnapshotter) plugin named (?<plugin>[\w./-]*\w)
    channels: [logs, statuses]
    when: channel != 'statuses' || kind == 'BackupStorageLocation'
    evidence:
      - {capture: plugin, label: this is not installed}

finding:
  subject: Plug-in {{ plugin }}
  title: Velero lacks the plug-in {{ plugin }}

tests:
  - name: the location names a provider that is not installed
    objects:
      - {apiVersion: velero.io/v1, kind: BackupStorageLocation, metadata: {name: default, namespace: openshift-adp}, status: {phase: Unavailable, message: &missing 'BackupStorageLocation "default" is unavailable: unable to locate ObjectStore plugin named velero.io/aws'}}
    expect: error
    subject: Plug-in velero.io/aws
  - name: it was installed since
    logs:
      - {container: openshift-adp/velero-1/velero, lines: [*missing], repeat: 9, from: 3h, until: 2h}
    expect: recovered
