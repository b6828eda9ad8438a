format: 1
id: operator-blocks-cluster-update
title: An installed operator does not support the next minor version
severity: error
component: OLM
explanation: >-
  An operator declares the newest OpenShift version that it supports, and OLM refuses a minor update
  of the cluster beyond that. It is harmless while no such update is wanted, and never blocks a
  patch update.
remedy: >-
  Update {{ csv ?? 'the operator' }} to a version that supports the next minor release, or ask its vendor for one.
  `oc -n {{ namespace }} get subscriptions.operators.coreos.com` shows its channel, which may have to change.
risk: disruptive
references:
  - operator-framework/operator-lifecycle-manager pkg/controller/operators/openshift/clusteroperator_controller.go
  - operator-framework/operator-lifecycle-manager pkg/controller/operators/openshift/helpers.go

select:
  - objects: ClusterOperator
    each: conditions
    when: item.type == 'Upgradeable' && item.status == 'False' && reason == 'IncompatibleOperatorsInstalled'
    let:
      namespace: message.extract(r'([a-z0-9-]+)/[\w.+-]+ (?:is incompatible|is \d|has invalid)')
      csv: message.extract(r'/([\w.+-]+) (?:is incompatible|is \d|has invalid)')
    evidence:
      - field: item.message
        pattern: '\S+ is incompatible with .*? greater than [\d.]*\d|maximum supported OCP version for \S+ is [\d.]*\d|\S+ has invalid \S+ properties'
        label: OLM refuses the next minor version
    finding:
      severity: info

  # The cluster version operator quotes it once an update is refused.
  - messages:
      - (?P<namespace>[a-z0-9-]+)/(?P<csv>[\w.+-]+) is incompatible with OpenShift (?:minor )?versions greater than
      - maximum supported OCP version for (?P<namespace>[a-z0-9-]+)/(?P<csv>[\w.+-]+) is [\d.]*\d
      - (?P<namespace>[a-z0-9-]+)/(?P<csv>[\w.+-]+) has invalid olm\.maxOpenShiftVersion properties
    channels: statuses
    evidence:
      - label: this operator holds the update back
    finding:
      breaks: cluster-version
      variants:
        - when: channel == 'paste' && !message.contains('Precondition')
          severity: warning

finding:
  subject: ClusterOperator operator-lifecycle-manager
  title: "{{ csv ?? 'An installed operator' }} blocks the update to the next minor version"

tests:
  - name: no update is wanted
    version: 4.14.9
    objects:
      - &olm
        kind: ClusterOperator
        metadata: {name: operator-lifecycle-manager}
        status:
          conditions:
            - type: Upgradeable
              status: 'False'
              reason: IncompatibleOperatorsInstalled
              message: 'ClusterServiceVersions blocking cluster upgrade: tools/widgets.v1.2.0 is incompatible with OpenShift minor versions greater than 4.14'
    expect: info
    cites: [tools/widgets.v1.2.0 is incompatible]
    says: [widgets.v1.2.0 blocks, oc -n tools get]
  - name: an update is refused
    version: 4.14.9
    objects:
      - *olm
      - kind: ClusterVersion
        metadata: {name: version}
        status:
          conditions:
            - type: ReleaseAccepted
              status: 'False'
              reason: PreconditionChecks
              message: >-
                Precondition "ClusterVersionUpgradeable" failed because of "IncompatibleOperatorsInstalled": ClusterServiceVersions
                blocking cluster upgrade: tools/widgets.v1.2.0 is incompatible with OpenShift minor versions greater than 4.14
    expect: error
    findings: 1
  - name: pasted, with no sign of an update
    paste: 'Message: ClusterServiceVersions blocking cluster upgrade: tools/widgets.v1.2.0 is incompatible with OpenShift minor versions greater than 4.14'
    expect: warning
  - name: every operator is compatible
    objects:
      - {kind: ClusterOperator, metadata: {name: operator-lifecycle-manager}, status: {conditions: [{type: Upgradeable, status: 'True'}]}}
    expect: quiet
  - name: the newer wording, while no update is wanted
    version: 4.20.3
    objects:
      - kind: ClusterOperator
        metadata: {name: operator-lifecycle-manager}
        status:
          conditions:
            - type: Upgradeable
              status: 'False'
              reason: IncompatibleOperatorsInstalled
              message: |-
                ClusterServiceVersions blocking minor version upgrades to 4.21.0 or higher:
                - maximum supported OCP version for tools/widgets.v1.2.0 is 4.20
    expect: info
    cites: [tools/widgets.v1.2.0 is 4.20]
    says: [widgets.v1.2.0 blocks, oc -n tools get]
  - name: the newer wording, when an update is refused
    objects:
      - kind: ClusterVersion
        metadata: {name: version}
        status:
          conditions:
            - type: ReleaseAccepted
              status: 'False'
              reason: PreconditionChecks
              message: |-
                Precondition "ClusterVersionUpgradeable" failed because of "IncompatibleOperatorsInstalled": ClusterServiceVersions blocking minor version upgrades to 4.21.0 or higher:
                - maximum supported OCP version for tools/widgets.v1.2.0 is 4.20
    expect: error
    says: [widgets.v1.2.0 blocks]
  - name: the operator's own limit cannot be read
    paste: 'ClusterServiceVersions blocking cluster upgrade: tools/widgets.v1.2.0 has invalid olm.maxOpenShiftVersion properties: failed to parse "next" as semver'
    expect: warning
    says: [widgets.v1.2.0 blocks]
