format: 1
id: resolution-failed
title: OLM cannot resolve the Subscriptions of a namespace
severity: error
component: OLM
explanation: >-
  OLM resolves all the Subscriptions of a namespace together. If one names a catalog, package, channel
  or version that does not exist, or if their requirements conflict, no operator there is installed
  or updated. Operators that already run are not affected, so for them it is a warning. It is harmless
  while a new catalog or Subscription is starting.
remedy: >-
  Compare `oc -n {{ namespace }} get subscriptions.operators.coreos.com {{ subscription }} -o yaml` with the catalogs,
  packages and channels in `oc -n {{ namespace }} get packagemanifests`, and correct its `source`, `name`, `channel` or `startingCSV`.
risk: disruptive
references:
  - operator-framework/operator-lifecycle-manager pkg/controller/registry/resolver/resolver.go
  - https://github.com/operator-framework/operator-lifecycle-manager/issues/3162
  - operator-framework/operator-lifecycle-manager pkg/controller/registry/resolver/variable_types.go
reads: [Subscription, CatalogSource]

select:
  - messages:
      - no operators found from (?P<lacking>catalog [\w.-]+) in namespace \S+ referenced by subscription (?P<subscription>[\w.-]*\w)
      - no operators found in (?P<lacking>package [\w.-]+|channel \S+ of package [\w.-]+) in the catalog referenced by subscription (?P<subscription>[\w.-]*\w)
      - no operators found with name (?P<lacking>\S+ in channel \S+) of package \S+ in the catalog referenced by subscription (?P<subscription>[\w.-]*\w)
      - no operators found matching the criteria of subscription (?P<subscription>[\w.-]*\w)
    channels: [statuses, events]
    let:
      # The events are about the namespace itself.
      namespace: "kind == 'Namespace' ? name : namespace"
      culprit: get('Subscription', namespace, subscription)
    when: "!isAbsent('Subscription', namespace, subscription)"
    evidence:
      - label: the Subscription asks for something that no catalog offers
      - {field: culprit.spec, label: what it asks for}
    finding:
      title: Subscription {{ subscription }} asks for {{ lacking ?? 'a version' }}, which OLM cannot find
      suspects: CatalogSource {{ culprit.spec.sourceNamespace }}/{{ culprit.spec.source }}

  - messages: 'constraints not satisfiable: .*'
    channels: [statuses, events]
    # The selector above and the rule orphaned-csv say more about these.
    unless: [no operators found, is not referenced by a subscription]
    let:
      namespace: "kind == 'Namespace' ? name : namespace"
      culprit: "kind == 'Subscription' ? object : null"
    evidence:
      - label: these requirements cannot all be met
    finding:
      title: The operators in {{ namespace ?? 'a namespace' }} have requirements that OLM cannot meet together
      remedy: >-
        Delete a Subscription only if the message shows two that provide the same API, and you have saved the one that
        is not needed. If it shows a missing dependency, add a catalog that offers that instead. `oc -n {{ namespace
        }} get subscriptions.operators.coreos.com,csv` lists what is installed.
      risk: destructive

finding:
  subject: Subscriptions of namespace {{ namespace }}
  notes: No operator in {{ namespace }} is installed or updated until this is resolved.
  variants:
    # The condition has no time of its own.
    - when: age(culprit.metadata.creationTimestamp) < duration('5m')
      severity: info
    - when: culprit.status.installedCSV != ''
      severity: warning

tests:
  - name: a channel that does not exist holds up its neighbour too
    objects:
      - kind: Subscription
        metadata: {name: widgets, namespace: tools, creationTimestamp: ago(2h)}
        spec: {name: widgets, channel: stabel, source: shop, sourceNamespace: openshift-marketplace}
        status:
          conditions: &failed
            - type: ResolutionFailed
              status: 'True'
              reason: ConstraintsNotSatisfiable
              message: 'constraints not satisfiable: no operators found in channel stabel of package widgets in the catalog referenced by subscription widgets, subscription widgets exists'
      - {kind: Subscription, metadata: {name: gadgets, namespace: tools}, status: {installedCSV: gadgets.v1.0.0, conditions: *failed}}
    expect: error
    findings: 1
    subject: Subscriptions of namespace tools
    cites: ['channel: stabel']
    says: [asks for channel stabel of package widgets]
  - name: the operator already runs
    objects:
      - {kind: Subscription, metadata: {name: widgets, namespace: tools}, status: {installedCSV: widgets.v1.0.0, conditions: *failed}}
    expect: warning
  - name: the Subscription is new
    objects:
      - {kind: Subscription, metadata: {name: widgets, namespace: tools, creationTimestamp: ago(30s)}, status: {conditions: *failed}}
    expect: info
  - name: a missing catalog
    paste: 'message: ''constraints not satisfiable: no operators found from catalog shop in namespace openshift-marketplace referenced by subscription widgets, subscription widgets exists'''
    expect: error
    findings: 1
    says: [asks for catalog shop]
  - name: a missing package
    paste: 'message: ''constraints not satisfiable: no operators found in package widgets in the catalog referenced by subscription widgets, subscription widgets exists'''
    expect: error
    says: [asks for package widgets]
  - name: a missing starting version
    paste: 'message: ''constraints not satisfiable: no operators found with name widgets.v0.9.0 in channel stable of package widgets in the catalog referenced by subscription widgets'''
    expect: error
    says: [widgets.v0.9.0 in channel stable]
  - name: a dependency that nothing provides
    objects:
      - kind: Subscription
        metadata: {name: widgets, namespace: tools}
        status:
          conditions:
            - {type: ResolutionFailed, status: 'True', message: 'constraints not satisfiable: bundle widgets.v1.2.0 requires an operator with package: gears, subscription widgets exists'}
    expect: error
    says: [cannot meet together]
  - name: the faulty Subscription was deleted
    objects:
      - {kind: Subscription, metadata: {name: gadgets, namespace: tools}, status: {conditions: [{type: ResolutionFailed, status: 'False'}]}}
    events:
      - {about: Namespace/tools, reason: ResolutionFailed, count: 30, message: 'constraints not satisfiable: no operators found in package widgets in the catalog referenced by subscription widgets'}
    expect: quiet
  - name: nothing in the channel fits
    paste: 'message: ''constraints not satisfiable: no operators found matching the criteria of subscription widgets, subscription widgets exists'''
    expect: error
    says: [Subscription widgets asks for a version]
