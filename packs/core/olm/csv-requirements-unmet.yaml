format: 1
id: csv-requirements-unmet
title: An operator waits for a resource or a permission that it requires
severity: error
role: symptom
component: OLM
explanation: >-
  OLM deploys an operator only when its CustomResourceDefinitions, APIs and service accounts exist and
  have the permissions that it lists. It does not restore one that was deleted, so the
  ClusterServiceVersion stays Pending. It is a warning for the first half hour, or while an earlier
  version still runs, and harmless while the InstallPlan is still creating them.
remedy: >-
  Reinstall the operator only if you cannot restore what `oc -n {{ namespace }} get csv {{ name }} -o
  jsonpath='{.status.requirementStatus}'` shows to be lacking, its catalog still offers it and its own documentation
  allows a reinstall. Save the Subscription, delete it and the ClusterServiceVersion, and subscribe again. Leave the
  CRDs, which hold the operator's custom resources.
risk: destructive
references:
  - operator-framework/operator-lifecycle-manager pkg/controller/operators/olm/operator.go
  - operator-framework/operator-lifecycle-manager pkg/controller/operators/olm/requirements.go
  - openshift/openshift-docs modules/olm-refresh-subs.adoc
reads: [InstallPlan, Subscription]

select:
  - objects: ClusterServiceVersion
    let:
      unmet: object.status.requirementStatus.filter(r, !(r.status in ['Present', 'DeploymentFound']))
      # installplan-failed reports these, with the cause.
      planFailed: >-
        objects('InstallPlan', namespace).exists(plan, plan.status.phase == 'Failed' && name in plan.spec.clusterServiceVersionNames &&
        (size(objects('Subscription')) == 0 || objects('Subscription', namespace).exists(s, s.status.installPlanRef.name == plan.metadata.name)))
    when: reason == 'RequirementsNotMet' && !('olm.copiedFrom' in object.metadata.labels) && !planFailed
    evidence:
      - {field: object.status.message, label: 'why {{ name }} is not deployed'}
      - {field: 'unmet[0].status', label: '{{ unmet[0].kind }} {{ unmet[0].name }}'}
      - {field: "unmet[0].dependents.filter(rule, rule.status != 'Satisfied')[0].message", label: a permission that it lacks}
    finding:
      subject: ClusterServiceVersion {{ namespace }}/{{ name }}
      title: "Operator {{ name }} waits for {{ unmet.map(r, r.kind + ' ' + r.name) ?? 'its requirements' }}"
      since: object.status.lastTransitionTime
      grace: 5m
      breaks: object
      variants:
        - when: unmet.exists(r, r.message.contains('minKubeVersion'))
          title: Operator {{ name }} needs a newer Kubernetes than the cluster has
          role: cause
          remedy: >-
            Update the cluster, or subscribe to a channel of the operator that supports this release. A reinstall of
            this version would wait again.
          risk: disruptive
        # The platform installs this one without a Subscription.
        - when: namespace == 'openshift-operator-lifecycle-manager'
          remedy: >-
            This operator is part of the platform, so do not reinstall it. The cluster version operator restores what
            it needs: see what holds that up with `oc adm upgrade`.
          risk: read-only
        - when: >-
            objects('CatalogSource').exists(c, c.metadata.namespace in [namespace, 'openshift-marketplace'] &&
            c.status.connectionState.lastObservedState == 'TRANSIENT_FAILURE')
          remedy: >-
            Do not reinstall the operator yet: a catalog in its reach is down, so OLM could not install it again.
            Bring that back first. `oc get catalogsources -A -o yaml` shows it as TRANSIENT_FAILURE.
          risk: read-only
        - when: age(object.status.lastTransitionTime) < duration('30m') || has(get('ClusterServiceVersion', namespace, object.spec.replaces).metadata)
          severity: warning

  - messages: one or more requirements couldn'+t be found
    channels: statuses
    recovered_by: all requirements found, attempting install
    when: channel == 'paste'
    evidence:
      - label: the operator is not deployed
    finding:
      severity: warning

tests:
  - name: a service account lost its role, and a definition is gone
    objects:
      - &csv
        kind: ClusterServiceVersion
        metadata: {name: widgets.v1.2.0, namespace: tools}
        status:
          phase: Pending
          reason: RequirementsNotMet
          message: one or more requirements couldn't be found
          lastTransitionTime: ago(2h)
          requirementStatus:
            - {kind: CustomResourceDefinition, name: widgets.example.com, status: Present}
            - {kind: ServiceAccount, name: widgets, status: PresentNotSatisfied, dependents: [{kind: PolicyRule, status: NotSatisfied, message: 'cluster rule:{"verbs":["list"],"resources":["nodes"]}'}]}
            - {kind: CustomResourceDefinition, name: gears.example.com, status: NotPresent}
      - kind: ClusterServiceVersion
        metadata: {name: widgets.v1.2.0, namespace: shop, labels: {olm.copiedFrom: tools}}
        status: {phase: Pending, reason: Copied, message: The operator is running in tools but is managing this namespace}
    expect: error
    findings: 1
    cites: [PresentNotSatisfied, cluster rule]
    says: [waits for ServiceAccount widgets and CustomResourceDefinition gears.example.com]
  - name: the install has just begun
    objects:
      - {kind: ClusterServiceVersion, metadata: {name: widgets.v1.2.0, namespace: tools}, status: {phase: Pending, reason: RequirementsNotMet, lastTransitionTime: ago(20s)}}
    expect: info
  - name: a failed plan says more
    objects:
      - *csv
      - {kind: InstallPlan, metadata: {name: install-x7k2p, namespace: tools}, spec: {clusterServiceVersionNames: [widgets.v1.2.0]}, status: {phase: Failed}}
    expect: quiet
  - name: pasted
    paste: "Normal  RequirementsNotMet  4m  operator-lifecycle-manager  one or more requirements couldn't be found"
    expect: warning
  - name: a pasted history that ends well
    paste: |
      Normal  RequirementsNotMet  4m  operator-lifecycle-manager  one or more requirements couldn't be found
      Normal  AllRequirementsMet  3m  operator-lifecycle-manager  all requirements found, attempting install
    expect: recovered
  - name: the version that it replaces still runs
    objects:
      - {kind: ClusterServiceVersion, metadata: {name: widgets.v1.1.0, namespace: tools}, status: {phase: Replacing}}
      - kind: ClusterServiceVersion
        metadata: {name: widgets.v1.2.0, namespace: tools}
        spec: {replaces: widgets.v1.1.0}
        status: {phase: Pending, reason: RequirementsNotMet, message: one or more requirements couldn't be found, lastTransitionTime: ago(2h)}
    expect: warning
  - name: its Subscription's plan failed, which is the finding
    objects:
      - *csv
      - {kind: InstallPlan, metadata: {name: install-b7c2d, namespace: tools}, spec: {clusterServiceVersionNames: [widgets.v1.2.0]}, status: {phase: Failed}}
      - {kind: Subscription, metadata: {name: widgets, namespace: tools}, status: {installPlanRef: {name: install-b7c2d}}}
    expect: quiet
  - name: a reinstall would find no catalog
    objects:
      - *csv
      - {kind: CatalogSource, metadata: {name: partners, namespace: openshift-marketplace}, status: {connectionState: {lastObservedState: TRANSIENT_FAILURE}}}
    expect: error
    says: [Do not reinstall]
  - name: the cluster is too old
    objects:
      - kind: ClusterServiceVersion
        metadata: {name: widgets.v1.2.0, namespace: tools}
        status:
          phase: Pending
          reason: RequirementsNotMet
          lastTransitionTime: ago(2h)
          requirementStatus:
            - {kind: ClusterServiceVersion, name: widgets.v1.2.0, status: PresentNotSatisfied, message: 'CSV version requirement not met: minKubeVersion (1.30.0) > server version (v1.27.3)'}
    expect: error
    says: [needs a newer Kubernetes]
    never_says: [subscribe again]
  - name: the platform's package server has no Subscription
    objects:
      - kind: ClusterServiceVersion
        metadata: {name: packageserver, namespace: openshift-operator-lifecycle-manager}
        status: {phase: Pending, reason: RequirementsNotMet, lastTransitionTime: ago(2h)}
    expect: error
    never_says: [subscribe again]
