format: 1
id: installplan-unapproved
title: An operator's first InstallPlan waits for approval
severity: warning
component: OLM
explanation: >-
  With manual approval, nothing is installed until someone approves the InstallPlan. One manual
  Subscription makes the plans of its whole namespace manual, which surprises the owners of the
  automatic ones. It is harmless for the update of an operator that already runs, since holding those
  back is what manual approval is for.
remedy: >-
  Check what it installs, and approve it with
  `oc -n {{ namespace }} patch installplan {{ plan.metadata.name }} --type merge -p '{"spec":{"approved":true}}'`.
risk: disruptive
references:
  - operator-framework/operator-lifecycle-manager pkg/controller/operators/catalog/operator.go
  - openshift/openshift-docs modules/olm-approving-pending-upgrade.adoc
reads: InstallPlan

select:
  - objects: Subscription
    let:
      plan: get('InstallPlan', namespace, object.status.installPlanRef.name)
    when: plan.status.phase == 'RequiresApproval' && !plan.spec.approved && object.status.installedCSV == ''
    evidence:
      - {field: plan.status.phase, label: nobody has approved this plan}
      - {field: object.spec.installPlanApproval, label: what the Subscription asks for}

finding:
  title: Operator {{ object.spec.name ?? name }} is not installed, because InstallPlan {{ plan.metadata.name }} waits for approval
  since: plan.metadata.creationTimestamp
  grace: 15m
  variants:
    - when: object.spec.installPlanApproval != 'Manual'
      notes: Another Subscription in {{ namespace }} asks for manual approval, which applies to them all.
    - when: size(plan.spec.clusterServiceVersionNames) > 1
      remedy: >-
        This one plan installs {{ plan.spec.clusterServiceVersionNames }}, which may include an update that someone
        holds back, and OLM cannot undo an update. If all are wanted, approve it with `oc -n {{ namespace }} patch
        installplan {{ plan.metadata.name }} --type merge -p '{"spec":{"approved":true}}'`. Otherwise install the
        operator in a namespace of its own.
      risk: disruptive

tests:
  - name: an automatic Subscription beside a manual one
    objects:
      - &plan
        kind: InstallPlan
        metadata: {name: install-x7k2p, namespace: tools, creationTimestamp: ago(3h)}
        spec: {approval: Manual, approved: false}
        status: {phase: RequiresApproval}
      - kind: Subscription
        metadata: {name: widgets, namespace: tools}
        spec: {name: widgets, installPlanApproval: Automatic}
        status: {installPlanRef: {name: install-x7k2p}}
    expect: warning
    subject: Subscription tools/widgets
    says: [patch installplan install-x7k2p, applies to them all]
  - name: an update is held back on purpose
    objects:
      - *plan
      - {kind: Subscription, metadata: {name: widgets, namespace: tools}, status: {installedCSV: widgets.v1.2.0, installPlanRef: {name: install-x7k2p}}}
    expect: quiet
  - name: the plan also updates another operator
    objects:
      - kind: InstallPlan
        metadata: {name: install-x7k2p, namespace: tools, creationTimestamp: ago(3h)}
        spec: {approved: false, clusterServiceVersionNames: [widgets.v1.2.0, gears.v2.0.0]}
        status: {phase: RequiresApproval}
      - {kind: Subscription, metadata: {name: widgets, namespace: tools}, status: {installPlanRef: {name: install-x7k2p}}}
    expect: warning
    says: [installs widgets.v1.2.0 and gears.v2.0.0]
