format: 1
id: hive-deprovision-stuck
title: Hive cannot destroy a cluster
severity: error
explanation: >-
  Hive keeps a deleted ClusterDeployment until its uninstall Job has removed the cluster's cloud resources. That
  needs the cloud credentials, which are often deleted first, and fails while something else uses those
  resources.
remedy: >-
  Unblock the Job only if this cluster was meant to be destroyed, since it then deletes all its machines and
  disks. If it was not, change nothing and call support. Read the Job with `oc -n {{ namespace }} logs
  job/{{ name }}-uninstall`, and restore the credentials' Secret or release the resource that it names. Do not
  remove the finalizer, which leaves the machines running and billed.
risk: destructive
references:
  - openshift/hive docs/troubleshooting.md
  - openshift/hive apis/hive/v1/clusterdeprovision_types.go

select:
  - objects: ClusterDeployment.hive.openshift.io
    let:
      job: get('ClusterDeprovision.hive.openshift.io', namespace, name)
      said: >-
        [job.condition('AuthenticationFailure'), job.condition('DeprovisionFailed'), condition('DeprovisionLaunchError')]
        .filter(it, it.status == 'True')[0]
    when: >-
      has(object.metadata.deletionTimestamp) &&
      (has(said.type) || (has(job.metadata) && age(object.metadata.deletionTimestamp) > duration('1h')))
    evidence:
      - {field: said.message, label: why it fails}
      - {field: object.metadata.deletionTimestamp, label: it was deleted}

finding:
  title: "Hive cannot destroy cluster {{ name }}: {{ gist(said.message) ?? 'its uninstall Job does not finish' }}"
  since: object.metadata.deletionTimestamp
  grace: 10m
  breaks: [object, 'ClusterDeprovision.hive.openshift.io {{ namespace }}/{{ name }}', 'Namespace {{ namespace }}']

tests:
  - name: the credentials are no longer valid
    objects:
      - &deleted {apiVersion: hive.openshift.io/v1, kind: ClusterDeployment, metadata: {name: edge, namespace: edge, deletionTimestamp: ago(30m)}}
      - {apiVersion: hive.openshift.io/v1, kind: ClusterDeprovision, metadata: {name: edge, namespace: edge}, status: {conditions: [{type: AuthenticationFailure, status: 'True', message: Credential check failed}]}}
    expect: error
    says: [Credential check failed, Do not remove the finalizer]
  - name: the Job is at work
    objects:
      - *deleted
      - {apiVersion: hive.openshift.io/v1, kind: ClusterDeprovision, metadata: {name: edge, namespace: edge}}
    expect: quiet
