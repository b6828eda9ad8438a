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
  `oc adm upgrade` gives the blocker's whole message, which says what to change. The update starts by itself once it
  clears, so do not force it. To cancel it, run `oc adm upgrade --clear`.
risk: disruptive
references:
  - openshift/cluster-version-operator pkg/payload/precondition/precondition.go
  - openshift/cluster-version-operator pkg/payload/precondition/clusterversion/upgradeable.go
  - openshift/cluster-version-operator pkg/cvo/status.go
select:
  - messages: 'Precondition "(?<precondition>\w+)" failed because of "(?<blocker>[^"]+)":? ?(?<why>.*)'
    keyed_by: [precondition, blocker]
    channels: statuses
    unless: [Forced through, acceptedRisks, PreconditionWarn, precondition warning]
    when: >-
      !message.matches('Forced through|acceptedRisks|PreconditionWarn|precondition warning')
      && !onlyWarns && !hasOwnCheck
    let:
      onlyWarns: >-
        precondition == 'ClusterVersionRecommendedUpdate' || why.contains(' is not blocked by ')
        || blocker.matches('^(InvalidCurrentVersion|M(ajor|inor)VersionClusterUpdateInProgress)$')
      # Several reasons are listed by name, and from 5.0 only as the bullets that follow.
      reasons: >-
        blocker != 'MultipleReasons' ? [blocker + ' ' + why]
        : why.matches(r'multiple reasons: \w') ? why.extract(r'multiple reasons: ([\w,:]+)').split(',')
        : message.split('\n* ').filter(it, !it.matches('Precondition "|precondition checks failed'))
      gates: get('ConfigMap', 'openshift-config-managed', 'admin-gates').data
      hasOwnCheck: >-
        size(reasons) > 0 && reasons.all(it,
          it.matches(r'^(AdminAckRequired|ClusterVersionOverridesSet|FeatureGates_\w+|LowDesiredVersion|MultipleMinorVersionsUpdate|MajorVersionUpdate)( |$)')
          || it.matches(r'require admin consideration|via cluster version overrides|FeatureGatesUpgradeable: \S+ does not allow')
          || gates.exists(gate, gates[gate] != '' && it.contains(gates[gate].trim())))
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
    - when: operator != ''
      remedy: >-
        Do what the Upgradeable condition in `oc describe clusteroperator {{ operator }}` asks. The update then
        starts by itself, so do not force it. To cancel it, run `oc adm upgrade --clear`.
      risk: disruptive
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
  - name: 4.22 lets a patch update pass the overrides
    paste: |
      Precondition "ClusterVersionUpgradeable" failed because of "ClusterVersionOverridesSet": Retarget from 4.22.1 to 4.22.3 is not blocked by ClusterVersionOverridesSet. But the cluster-version operator is not managing these resources
    expect: quiet
  - name: a patch retarget during a minor update only draws a warning
    paste: |
      Precondition "ClusterVersionUpgradeable" failed because of "MinorVersionClusterUpdateInProgress": Retarget to 4.19.4 while a minor version update from 4.18.9 to 4.19.2 is in progress
    expect: quiet
  - name: a major hop has a check of its own
    paste: |
      Precondition "ClusterVersionGiantHop" failed because of "MajorVersionUpdate": 6.0.0 has a larger major version than the current target 5.1.0 (6 > 5)
    expect: quiet
  - name: so has a gate that 5.0 does not name
    paste: |
      Precondition "ClusterVersionUpgradeable" failed because of "RiskNameNotCompatibleWithReasonProperty": Kubernetes 1.37 removes several APIs which require admin consideration.
    expect: quiet
  - name: each of several reasons has a check of its own
    paste: |
      Precondition "ClusterVersionUpgradeable" failed because of "MultipleReasons": Cluster should not be upgraded between minor versions for multiple reasons: AdminAckRequired,ClusterVersionOverridesSet
    expect: quiet
  - name: one of several reasons has none
    paste: |
      Precondition "ClusterVersionUpgradeable" failed because of "MultipleReasons": Cluster should not be upgraded between minor versions for multiple reasons: AdminAckRequired,PoolUpdating
    expect: error
  - name: 5.0 lists reasons that have checks of their own
    objects:
      - {kind: ConfigMap, metadata: {namespace: openshift-config-managed, name: admin-gates}, data: {ack-5.0-widgets-in-5.1: The widget API will be removed.}}
      - kind: ClusterVersion
        metadata: {name: version}
        spec: {desiredUpdate: {version: 5.1.0}}
        status:
          conditions:
            - type: ReleaseAccepted
              status: 'False'
              message: |-
                Precondition "ClusterVersionUpgradeable" failed because of "MultipleReasons": Cluster should not be upgraded between minor or major versions for multiple reasons:
                * Disabling ownership via cluster version overrides prevents updates between minor or major versions.
                * The widget API will be removed.
    expect: quiet
  - name: 5.0 lists one that has none
    objects:
      - {kind: ConfigMap, metadata: {namespace: openshift-config-managed, name: admin-gates}, data: {ack-5.0-widgets-in-5.1: The widget API will be removed.}}
      - kind: ClusterVersion
        metadata: {name: version}
        spec: {desiredUpdate: {version: 5.1.0}}
        status:
          conditions:
            - type: ReleaseAccepted
              status: 'False'
              message: |-
                Precondition "ClusterVersionUpgradeable" failed because of "MultipleReasons": Cluster should not be upgraded between minor or major versions for multiple reasons:
                * Disabling ownership via cluster version overrides prevents updates between minor or major versions.
                * One or more pools are degraded
    expect: error
