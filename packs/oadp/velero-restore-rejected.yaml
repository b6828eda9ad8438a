format: 1
id: velero-restore-rejected
title: The cluster rejects an object that Velero restores
severity: error
explanation: >-
  Velero creates each object anew, so it must pass this cluster's webhooks, pod security and validation, and its
  kind must exist here. The restore goes on without it, and ends PartiallyFailed. A warning that an object
  already exists is harmless.
remedy: >-
  List all that were rejected with `oc -n {{ namespace }} exec deployment/velero -- ./velero restore describe
  {{ run }} --details`. Install missing operators first, leave out the objects that an operator makes itself,
  and restore again. Objects that exist are left as they are.
risk: disruptive
references:
  - vmware-tanzu/velero pkg/restore/restore.go
  - https://github.com/openshift/oadp-operator/issues/538

select:
  - messages: 'error (?:restoring|preparing) (?<what>[^\s:]+): (?<why>.*)'
    channels: [logs, outputs]
    keyed_by: []
    unless: already exists
    count: 1
    window: 24h
    let:
      run: "channel == 'outputs' ? container : message.extract(r'\\brestore=(?:[\\w-]+/)?([\\w.-]+)')"
      restore: get('Restore.velero.io', namespace, run)
    when: >-
      (channel == 'outputs' ? has(restore.metadata) : run != '' || (channel == 'paste' && why.matches('webhook|is forbidden|is invalid'))) &&
      !(age(restore.metadata.creationTimestamp) > duration('168h')) &&
      !objects('Restore.velero.io', namespace).exists(it, it.status.phase == 'Completed' &&
      it.spec.backupName == restore.spec.backupName && it.metadata.creationTimestamp > restore.metadata.creationTimestamp)
    evidence:
      - {capture: why, label: the cluster's answer}

finding:
  subject: Restore {{ namespace }}/{{ run }}
  title: "Velero may not restore {{ what }}: {{ gist(why) }}"
  breaks: Restore.velero.io {{ namespace }}/{{ run }}

tests:
  - name: a webhook refuses an object
    objects:
      - &first {apiVersion: velero.io/v1, kind: Restore, metadata: {name: first, namespace: openshift-adp, creationTimestamp: ago(2h)}, spec: {backupName: daily-1}, status: {phase: PartiallyFailed}}
    files: &refused
      namespaces/openshift-adp/velero.io/restores/describe-first.txt: '    shop:  error restoring widgets.example.com/shop/blue: admission webhook "check.example.com" denied the request: version is not supported'
    expect: error
    says: [widgets.example.com/shop/blue, restore describe first]
  - name: a second restore completed
    objects:
      - *first
      - {apiVersion: velero.io/v1, kind: Restore, metadata: {name: second, namespace: openshift-adp, creationTimestamp: ago(1h)}, spec: {backupName: daily-1}, status: {phase: Completed}}
    files: *refused
    expect: quiet
