format: 1
id: image-pruner-failed
title: The image pruner's job fails
severity: warning
component: Image Registry
explanation: >-
  The nightly pruning job has failed, so the image-registry operator is Degraded, which holds an update, although
  the registry still serves. An invalid image reference in some workload is the usual reason. It is harmless once
  a later job has succeeded.
remedy: >-
  Delete a failed Job only if you have read why it failed, with `oc -n openshift-image-registry logs -l job-name
  --tail=20`, and cannot wait for the next run, which clears the condition if it succeeds. Correct the invalid image
  reference that the log names, or set ignoreInvalidImageReferences with `oc edit imagepruner cluster`. The operator
  judges by the newest finished Job in `oc -n openshift-image-registry get jobs`.
risk: destructive
references:
  - openshift/cluster-image-registry-operator pkg/resource/clusteroperator.go
  - openshift/cluster-image-registry-operator pkg/operator/controllerimagepruner.go
select:
  - messages: 'ImagePrunerDegraded: [^\n]+'
    channels: statuses
    let:
      jobs: objects('Job', 'openshift-image-registry').filter(j, j.metadata.name.startsWith('image-pruner'))
    when: >-
      !jobs.exists(good, good.status.succeeded > 0 &&
      jobs.all(j, age(j.metadata.creationTimestamp) >= age(good.metadata.creationTimestamp)))
    evidence:
      - label: the last job failed
finding:
  subject: ImagePruner cluster
  breaks: operator image-registry
  suspects: CronJob openshift-image-registry/image-pruner
  variants:
    - when: message.matches('CronJob[^ ]* [^ ]+ is invalid')
      title: The image pruner's settings make an invalid CronJob
      remedy: >-
        No Job has run, since the API refuses the CronJob. Correct the field that the message names with `oc edit
        imagepruner cluster`.
      risk: disruptive
    - when: >-
        get('ImagePruner.imageregistry.operator.openshift.io', 'cluster').spec.ignoreInvalidImageReferences
      remedy: >-
        The pruner already ignores invalid references, so read why it failed with `oc -n openshift-image-registry logs
        -l job-name --tail=20`, and check that the registry and the API answered at that time. The next run that
        succeeds clears the condition.
      risk: read-only

tests:
  - name: the last job failed
    objects:
      - kind: ClusterOperator
        metadata: {name: image-registry}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(30m)
              message: 'ImagePrunerDegraded: Job has reached the specified backoff limit'
      - {kind: Job, metadata: {name: image-pruner-1, namespace: openshift-image-registry, creationTimestamp: ago(26h)}, status: {succeeded: 1}}
      - {kind: Job, metadata: {name: image-pruner-2, namespace: openshift-image-registry, creationTimestamp: ago(2h)}, status: {failed: 1}}
    expect: warning
    cites: [backoff limit]
  - name: a later job succeeded
    objects:
      - kind: ClusterOperator
        metadata: {name: image-registry}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(30m)
              message: 'ImagePrunerDegraded: Job has reached the specified backoff limit'
      - {kind: Job, metadata: {name: image-pruner-1, namespace: openshift-image-registry, creationTimestamp: ago(26h)}, status: {failed: 1}}
      - {kind: Job, metadata: {name: image-pruner-2, namespace: openshift-image-registry, creationTimestamp: ago(2m)}, status: {succeeded: 1}}
    expect: quiet
  - name: the schedule is invalid, so there are no jobs
    paste: 'ImagePrunerDegraded: CronJob.batch "image-pruner" is invalid: spec.schedule: Invalid value: "61 * * * *"'
    expect: warning
    says: [edit imagepruner]
    never_says: [failed Jobs]
  - name: invalid references are ignored already
    objects:
      - {apiVersion: imageregistry.operator.openshift.io/v1, kind: ImagePruner, metadata: {name: cluster}, spec: {ignoreInvalidImageReferences: true}}
      - kind: ClusterOperator
        metadata: {name: image-registry}
        status: {conditions: [{type: Degraded, status: 'True', lastTransitionTime: ago(30m), message: 'ImagePrunerDegraded: Job has reached the specified backoff limit'}]}
    expect: warning
    never_says: [set ignoreInvalidImageReferences]
