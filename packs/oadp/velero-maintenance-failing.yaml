format: 1
id: velero-maintenance-failing
title: The maintenance of a backup repository keeps failing
severity: warning
explanation: >-
  Maintenance frees the space of expired backups. While it fails the bucket grows, and backups slow down. Its
  Job often lacks memory for a large repository. One failure is harmless.
remedy: >-
  Read the log of the newest Job in `oc -n {{ namespace }} get jobs -l velero.io/repo-name`. If it was killed,
  raise its memory under `spec.configuration.repositoryMaintenance` of the DataProtectionApplication. Delete
  nothing from the bucket by hand.
risk: disruptive
references:
  - vmware-tanzu/velero pkg/apis/velero/v1/backup_repository_types.go

select:
  - objects: BackupRepository.velero.io
    let:
      runs: object.status.recentMaintenance
      last: runs[size(runs) - 1]
    when: size(runs) > 1 && last.result == 'Failed' && runs[size(runs) - 2].result == 'Failed'
    evidence:
      - {field: last.message, label: why the last run failed}
      - {field: last.result, label: as did the one before}

finding:
  title: "The maintenance of backup repository {{ name }} keeps failing: {{ gist(last.message) ?? 'no reason is recorded' }}"

tests:
  - name: it failed twice
    objects:
      - {apiVersion: velero.io/v1, kind: BackupRepository, metadata: &repository {name: shop-default-kopia, namespace: openshift-adp}, status: {phase: Ready, recentMaintenance: [&failed {result: Failed, message: 'signal: killed'}, *failed]}}
    expect: warning
  - name: it failed once
    objects:
      - {apiVersion: velero.io/v1, kind: BackupRepository, metadata: *repository, status: {phase: Ready, recentMaintenance: [{result: Succeeded}, *failed]}}
    expect: quiet
