format: 1
id: update-precondition-failed
title: A precondition refuses the requested update
severity: error
role: symptom
component: Cluster Version Operator
explanation: >-
  The cluster version operator checks that an update is safe before it starts. The reason that it
  quotes is the cause, most often an operator that reports Upgradeable=False. The running cluster
  is unaffected. It is harmless when the update was forced, or is no longer wanted.
remedy: >-
  Clear the blocker that `oc adm upgrade` names, or cancel the update with `oc adm upgrade --clear`.
risk: disruptive
references: openshift/cluster-version-operator pkg/payload/precondition/precondition.go
select:
  - messages: 'Precondition "(?<precondition>\w+)" failed because of "(?<blocker>[^"]+)":? ?(?<why>.*)'
    keyed_by: [precondition, blocker]
    channels: statuses
    unless: [Forced through, acceptedRisks, PreconditionWarn, precondition warning]
    # The blockers that are left out have checks of their own. That an update is not recommended never blocks it.
    when: >-
      !message.matches('Forced through|acceptedRisks|PreconditionWarn|precondition warning') && precondition != 'ClusterVersionRecommendedUpdate'
      && !blocker.matches('^(AdminAckRequired|ClusterVersionOverridesSet|FeatureGates_.*|LowDesiredVersion|MultipleMinorVersionsUpdate)$')
    let:
      # From 5.0 an operator's message is quoted without its name.
      quoted: >-
        objects('ClusterOperator').filter(it, it.condition('Upgradeable').status == 'False'
        && it.condition('Upgradeable').message != '' && message.contains(it.condition('Upgradeable').message))
      operator: firstOf(why.extract('Cluster operator ([a-z-]+) '), quoted[0].metadata.name)
    evidence:
      - label: this precondition refuses the update
finding:
  subject: ClusterVersion version
  title: 'The update is refused by precondition {{ precondition }}: {{ blocker }}'
  breaks: cluster-version
  suspects: operator {{ operator }}
  variants:
    - when: blocker == 'RiskNameNotCompatibleWithReasonProperty'
      title: "The update is refused by {{ operator ?? 'a precondition' }}: {{ gist(why) }}"
tests:
  - name: 5.0 names neither the operator nor its reason
    objects:
      - {kind: ClusterOperator, metadata: {name: machine-config}, status: {conditions: [{type: Upgradeable, status: 'False', message: One or more pools are degraded}]}}
      - kind: ClusterVersion
        metadata: {name: version}
        status:
          conditions:
            - {type: ReleaseAccepted, status: 'False', message: 'Precondition "ClusterVersionUpgradeable" failed because of "RiskNameNotCompatibleWithReasonProperty": One or more pools are degraded'}
    expect: error
    says: ['refused by machine-config: One or more pools are degraded']
  - name: an operator is not upgradeable
    objects:
      - kind: ClusterVersion
        metadata: {name: version}
        status:
          conditions:
            - {type: ReleaseAccepted, status: "False", reason: PreconditionChecks, message: 'Preconditions failed for payload loaded version="4.15.2": Precondition "ClusterVersionUpgradeable" failed because of "MissingUpgradeableAnnotation": Cluster operator cloud-credential should not be upgraded between minor versions: Upgradeable annotation needs updating'}
    expect: error
    says: [MissingUpgradeableAnnotation]
  - name: several preconditions fail
    paste: |
      Multiple precondition checks failed:
      * Precondition "EtcdRecentBackup" failed because of "ControllerStarted": RecentBackup: The etcd backup controller is starting
      * Precondition "ClusterVersionUpgradeable" failed because of "PoolUpdating": Cluster operator machine-config should not be upgraded between minor versions
    expect: error
    findings: 1
  - name: the update was forced through
    paste: 'W0615 11:00:00.000000 1 sync_worker.go:420] Forced through blocking failures: Precondition "ClusterVersionUpgradeable" failed because of "PoolUpdating": wait'
    expect: quiet
  - name: a risk that was accepted, in the history
    paste: |
      acceptedRisks: Precondition "ClusterVersionRecommendedUpdate" failed because of "UnknownUpdate": the recommended status is unknown.
    expect: quiet
  - name: the version operator only warns
    paste: 'W0601 11:00:00.000000 1 sync_worker.go:437] event: type: Warning reason: PreconditionWarn precondition warning for payload loaded version="4.18.3": Precondition "ClusterVersionRecommendedUpdate" failed because of "UnknownUpdate": the recommended status is unknown.'
    expect: quiet
  - name: no channel is set
    paste: 'Precondition "ClusterVersionRecommendedUpdate" failed because of "NoChannel": Configured channel is unset, so the recommended status of updating from 4.18.1 to 4.18.3 is unknown.'
    expect: quiet
