format: 1
id: release-signature-unverified
title: The requested release has no signature that the cluster trusts
severity: error
component: Cluster Version Operator
explanation: >-
  The cluster version operator verifies a release before it applies it. A disconnected cluster
  cannot fetch signatures, and an image that is named by tag cannot be verified at all. The update
  never starts, and the running cluster is unaffected. It is harmless for an unsigned build that
  is forced on purpose.
remedy: >-
  Request the release by digest, and apply the signature ConfigMap that mirroring wrote for it. List
  the present ones with `oc -n openshift-config-managed get configmaps -l release.openshift.io/verification-signatures`.
  To cancel the update, run `oc adm upgrade --clear`.
risk: disruptive
references: openshift/cluster-version-operator pkg/cvo/updatepayload.go
select:
  - messages:
      - 'The update cannot be verified: ?(?<why>[^"]*)'
      - 'Unable to apply \S+ the image may not be safe to use'
    channels: statuses
    unless: 'forced|continuing anyway'
    evidence:
      - label: the release was refused
finding:
  subject: ClusterVersion version
  title: The update cannot start, because its release cannot be verified
  breaks: cluster-version
  quotes: []
tests:
  - name: no signature can be found
    version: 4.14.3
    objects:
      - kind: ClusterVersion
        metadata: {name: version}
        status:
          conditions:
            - {type: ReleaseAccepted, status: "False", reason: RetrievePayload, message: 'Retrieving payload failed version="4.14.9" image="mirror.example.test/release@sha256:0a1b" failure=The update cannot be verified: unable to verify sha256:0a1b against keyrings: verifier-public-key-redhat'}
    expect: error
    cites: [against keyrings]
  - name: an older release reports it as Failing
    paste: 'Failing=True: The update cannot be verified: release images that are not accessed via digest cannot be verified'
    expect: error
  - name: the update was forced
    paste: 'W0615 11:00:00.000000 1 updatepayload.go:116] Target release cannot be verified, but continuing anyway because the update was forced: The update cannot be verified: no signature'
    expect: quiet
  - name: the summary in oc get clusterversion
    paste: |
      version  4.16.9  True  True  2h  Unable to apply 4.17.2: the image may not be safe to use
    expect: error
