format: 1
id: release-payload-unretrievable
title: The requested release cannot be downloaded
severity: error
role: symptom
component: Cluster Version Operator
explanation: >-
  A version-* pod in openshift-cluster-version pulls the release image and unpacks it. That pod
  failed or ran out of time, so the update never starts. The usual causes are a release that was
  not mirrored, a pull secret, or a pod that cannot be scheduled. One failure in the first ten
  minutes is retried.
remedy: >-
  Read why the download pod fails with `oc -n openshift-cluster-version get events`. Then mirror the
  release or fix the pull secret.
risk: disruptive
references: openshift/cluster-version-operator pkg/cvo/updatepayload.go
select:
  - messages:
      - 'Unable to download and prepare the update(?:: [^"]*)?'
      - 'Unable to apply \S+ could not download the update'
    channels: statuses
    evidence:
      - label: the download failed
finding:
  subject: ClusterVersion version
  title: The update cannot start, because its release cannot be downloaded
  grace: 10m
  breaks: cluster-version
  suspects: image-pulls
tests:
  - name: the download keeps timing out
    objects:
      - kind: ClusterVersion
        metadata: {name: version}
        status:
          conditions:
            - {type: ReleaseAccepted, status: "False", lastTransitionTime: ago(1h), message: &failed 'Retrieving payload failed version="4.14.9" failure=Unable to download and prepare the update: deadline exceeded, reason: "DeadlineExceeded"'}
    expect: error
  - name: the first attempt has just failed
    objects:
      - {kind: ClusterVersion, metadata: {name: version}, status: {conditions: [{type: ReleaseAccepted, status: "False", lastTransitionTime: ago(2m), message: *failed}]}}
    expect: info
  - name: a later attempt succeeded
    version: 4.14.3
    events:
      - {about: ClusterVersion/version, reason: RetrievePayloadFailed, message: *failed, count: 4}
    expect: quiet
  - name: the summary in oc get clusterversion
    paste: |
      version  4.16.9  True  True  2h  Unable to apply 4.17.2: could not download the update
    expect: error
