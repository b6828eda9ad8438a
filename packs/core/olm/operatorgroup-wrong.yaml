format: 1
id: operatorgroup-wrong
title: An operator's namespace lacks exactly one suitable OperatorGroup
severity: error
component: OLM
explanation: >-
  OLM installs an operator only into a namespace with exactly one OperatorGroup, whose target
  namespaces the operator supports. Otherwise its InstallPlan waits, or its ClusterServiceVersion
  fails, and the operator is neither installed nor updated. It is harmless for the moment in which
  the group and the Subscription are being created.
remedy: >-
  Create one OperatorGroup in {{ namespace ?? 'the namespace' }}, whose `spec.targetNamespaces` fits an install mode
  that the operator supports. OLM then retries by itself.
risk: disruptive
references:
  - operator-framework/api pkg/operators/v1alpha1/clusterserviceversion_types.go
  - operator-framework/operator-lifecycle-manager pkg/lib/scoped/querier.go
  - operator-framework/operator-lifecycle-manager pkg/controller/operators/olm/operator.go
reads: [InstallPlan, Subscription]

select:
  - objects: ClusterServiceVersion
    when: reason in ['TooManyOperatorGroups', 'NoOperatorGroup', 'UnsupportedOperatorGroup', 'NoTargetNamespaces']
    evidence:
      - {field: object.status.message, label: 'why {{ name }} is not installed'}
      - {field: object.status.reason, label: OLM's verdict}
    finding:
      since: object.status.lastTransitionTime

  # Before there is a ClusterServiceVersion, only the InstallPlan and the Subscription say it.
  - messages:
      - (?P<several>more than one operator group\(s\)) are managing this namespace
      - csv created in namespace with (?P<several>multiple operatorgroups)
      - no operator group found that is managing this namespace
      - csv in namespace with no operatorgroups
      - (?P<unsupported>\w+ InstallModeType) not supported
    channels: statuses
    recovered_by: all requirements found, attempting install
    evidence:
      - label: OLM will not install here

finding:
  subject: OperatorGroups of namespace {{ namespace }}
  title: OLM finds no OperatorGroup in {{ namespace ?? 'a namespace' }}, and installs no operator there
  grace: 5m
  breaks: object
  variants:
    - when: reason == 'TooManyOperatorGroups' || several != ''
      title: OLM finds several OperatorGroups in {{ namespace ?? 'a namespace' }}, and installs no operator there
      remedy: >-
        Delete an OperatorGroup only if you have saved it, and the one that stays targets the namespaces that the
        operators there must watch. `oc -n {{ namespace }} get operatorgroups -o yaml` lists them. Once exactly one is
        left, OLM retries by itself.
      risk: destructive
    - when: reason == 'UnsupportedOperatorGroup' || unsupported != ''
      title: The OperatorGroup in {{ namespace ?? 'a namespace' }} targets namespaces that its operator does not support
      remedy: >-
        Make `spec.targetNamespaces` fit an install mode that the operator supports, with `oc -n {{ namespace }} edit
        operatorgroups`. That applies to every operator in the namespace, so if there are others, install this one in
        a namespace of its own.
      risk: disruptive
    - when: reason == 'NoTargetNamespaces'
      title: The OperatorGroup in {{ namespace }} selects no namespace
      remedy: >-
        Label a namespace for its `spec.selector`, or correct that with `oc -n {{ namespace }} edit operatorgroups`.
      risk: disruptive

tests:
  - name: two groups fail an installed operator
    objects:
      - kind: ClusterServiceVersion
        metadata: {name: widgets.v1.2.0, namespace: widgets}
        status:
          phase: Failed
          reason: TooManyOperatorGroups
          message: csv created in namespace with multiple operatorgroups, can't pick one automatically
          lastTransitionTime: ago(3h)
    expect: error
    findings: 1
    subject: OperatorGroups of namespace widgets
    cites: [multiple operatorgroups]
    says: [several OperatorGroups, oc -n widgets get operatorgroups]
  - name: an install mode that is not supported
    objects:
      - kind: ClusterServiceVersion
        metadata: {name: widgets.v1.2.0, namespace: widgets}
        status:
          phase: Failed
          reason: UnsupportedOperatorGroup
          message: OwnNamespace InstallModeType not supported, cannot configure to watch own namespace
          lastTransitionTime: ago(3h)
    expect: error
    says: [does not support, edit operatorgroups]
  - name: a plan waits for a group
    objects:
      - kind: InstallPlan
        metadata: {name: install-x7k2p, namespace: widgets}
        status:
          phase: Installing
          conditions:
            - {type: Installed, status: 'False', reason: InstallCheckFailed, lastTransitionTime: ago(1h), message: no operator group found that is managing this namespace}
    expect: error
    says: [no OperatorGroup in widgets, Create one]
    never_says: [Delete]
  - name: pasted from a plan
    paste: 'Message: more than one operator group(s) are managing this namespace count=2'
    expect: error
    says: [several OperatorGroups, oc -n <namespace> get]
  - name: the group is still being created
    objects:
      - kind: ClusterServiceVersion
        metadata: {name: widgets.v1.2.0, namespace: widgets, creationTimestamp: ago(10s)}
        status: {phase: Failed, reason: NoOperatorGroup, message: csv in namespace with no operatorgroups, lastTransitionTime: ago(10s)}
    expect: info
  - name: the fault is only in the history
    objects:
      - kind: ClusterServiceVersion
        metadata: {name: widgets.v1.2.0, namespace: widgets}
        status:
          phase: Succeeded
          reason: InstallSucceeded
          conditions: [{phase: Failed, reason: NoOperatorGroup, message: csv in namespace with no operatorgroups}]
    expect: quiet
  - name: a pasted history that ends well
    paste: |
      Conditions:
        Message:  csv in namespace with no operatorgroups
        Phase:    Failed
        Message:  all requirements found, attempting install
        Phase:    InstallReady
    expect: recovered
  - name: the group's selector fits no namespace
    objects:
      - kind: ClusterServiceVersion
        metadata: {name: widgets.v1.2.0, namespace: widgets}
        status: {phase: Failed, reason: NoTargetNamespaces, message: no targetNamespaces are matched operatorgroups namespace selection, lastTransitionTime: ago(3h)}
    expect: error
    says: [selects no namespace]
