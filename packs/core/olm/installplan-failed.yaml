format: 1
id: installplan-failed
title: An operator's InstallPlan failed
severity: error
role: symptom
component: OLM
explanation: >-
  OLM could not create one of the resources that an operator consists of, and does not retry a failed
  plan. The operator's ClusterServiceVersion, if it was created, stays Pending for want of the rest.
  It is a warning for the first half hour, or while an earlier version still runs. It is harmless
  once a later plan has replaced the failed one, or the operator has come up regardless.
remedy: >-
  Reinstall the operator only if the cause that the message gives is gone, its catalog still offers it and its own
  documentation allows a reinstall. Save and delete its Subscription, which `oc -n {{ namespace }} get
  subscriptions.operators.coreos.com` lists, run `oc -n {{ namespace }} delete csv {{ csv }}`, and subscribe again.
  Leave the CRDs, which hold its custom resources.
risk: destructive
references:
  - operator-framework/operator-lifecycle-manager pkg/controller/operators/catalog/operator.go
  - openshift/openshift-docs modules/olm-refresh-subs.adoc
reads: [Subscription, ClusterServiceVersion]

select:
  - objects: InstallPlan
    let:
      failure: condition('Installed')
      # One plan can hold several operators; the first that is not up stands for them.
      csv: object.spec.clusterServiceVersionNames.filter(csv, get('ClusterServiceVersion', namespace, csv).status.phase != 'Succeeded')[0]
      pending: get('ClusterServiceVersion', namespace, csv)
    when: >-
      object.status.phase == 'Failed' && csv != '' &&
      (size(objects('Subscription')) == 0 || objects('Subscription', namespace).exists(s, s.status.installPlanRef.name == name)) &&
      !failure.message.matches('(?i)bundle (unpacking|extract Job) failed|risk of data loss|error validating existing CRs|managing this namespace')
    evidence:
      - {field: 'firstOf(failure.message, object.status.message, object.status.phase)', label: 'why InstallPlan {{ name }} failed'}
      - {field: pending.status.message, label: 'so {{ csv }} stays {{ pending.status.phase }}'}

finding:
  subject: ClusterServiceVersion {{ namespace }}/{{ csv }}
  title: Operator {{ csv }} is stuck, because its InstallPlan failed
  since: failure.lastTransitionTime
  breaks: [object, 'ClusterServiceVersion {{ namespace }}/{{ csv }}']
  quotes: failure.message
  variants:
    - when: age(failure.lastTransitionTime) < duration('30m') || has(get('ClusterServiceVersion', namespace, pending.spec.replaces).metadata)
      severity: warning
    - when: >-
        objects('CatalogSource').exists(c, c.metadata.namespace in [namespace, 'openshift-marketplace'] &&
        c.status.connectionState.lastObservedState == 'TRANSIENT_FAILURE')
      remedy: >-
        Do not reinstall the operator yet: a catalog in its reach is down, so OLM could not install it again. Bring
        that back first. `oc get catalogsources -A -o yaml` shows it as TRANSIENT_FAILURE.
      risk: read-only

tests:
  - name: a role could not be created
    objects:
      - &plan
        kind: InstallPlan
        metadata: {name: install-x7k2p, namespace: tools}
        spec: {clusterServiceVersionNames: [widgets.v1.3.0]}
        status:
          phase: Failed
          conditions:
            - {type: Installed, status: 'False', reason: InstallComponentFailed, lastTransitionTime: ago(2h), message: 'error creating role widgets: the server rejected the request'}
      - &subscription {kind: Subscription, metadata: {name: widgets, namespace: tools}, status: {installPlanRef: {name: install-x7k2p}}}
      - &pending
        kind: ClusterServiceVersion
        metadata: {name: widgets.v1.3.0, namespace: tools}
        spec: {replaces: widgets.v1.2.0}
        status: {phase: Pending, reason: RequirementsNotMet, message: one or more requirements couldn't be found}
    expect: error
    subject: ClusterServiceVersion tools/widgets.v1.3.0
    cites: [error creating role, one or more requirements]
    says: [oc -n tools delete csv widgets.v1.3.0]
  - name: the earlier version still runs
    objects: [*plan, *subscription, *pending, {kind: ClusterServiceVersion, metadata: {name: widgets.v1.2.0, namespace: tools}, status: {phase: Replacing}}]
    expect: warning
  - name: a later plan replaced it
    objects: [*plan, {kind: Subscription, metadata: {name: widgets, namespace: tools}, status: {installPlanRef: {name: install-b4n8q}}}]
    expect: quiet
  - name: the operator came up regardless
    objects: [*plan, *subscription, {kind: ClusterServiceVersion, metadata: {name: widgets.v1.3.0, namespace: tools}, status: {phase: Succeeded}}]
    expect: quiet
  - name: a reinstall would find no catalog
    objects:
      - *plan
      - *subscription
      - {kind: CatalogSource, metadata: {name: partners, namespace: openshift-marketplace}, status: {connectionState: {lastObservedState: TRANSIENT_FAILURE}}}
    expect: error
    says: [Do not reinstall]
  - name: the bundle was not unpacked, in the words of 4.7
    objects:
      - kind: InstallPlan
        metadata: {name: install-x7k2p, namespace: tools}
        spec: {clusterServiceVersionNames: [widgets.v1.3.0]}
        status: {phase: Failed, conditions: [{type: Installed, status: 'False', message: 'Bundle extract Job failed with Reason: DeadlineExceeded'}]}
    expect: quiet
