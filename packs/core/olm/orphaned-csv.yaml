format: 1
id: orphaned-csv
title: A ClusterServiceVersion that no Subscription owns blocks resolution
severity: warning
component: OLM
explanation: >-
  A ClusterServiceVersion was left behind when its Subscription was deleted or lost track of it. OLM
  cannot satisfy a new Subscription beside it, and so installs and updates no operator in that
  namespace. It is harmless for the first minutes of an install or an update, until the Subscription
  records its new ClusterServiceVersion.
remedy: >-
  Reinstall the operator only if its catalog still offers this version or a later one, its own documentation allows a
  reinstall, and you have saved its Subscription, which `oc -n {{ namespace }} get subscriptions.operators.coreos.com`
  lists. Delete that, run `oc -n {{ namespace }} delete csv {{ csv }}` and create the Subscription again. The
  operator's custom resources are kept.
risk: destructive
references:
  - operator-framework/operator-lifecycle-manager pkg/controller/registry/resolver/variable_types.go
  - openshift/openshift-docs modules/olm-refresh-subs.adoc
reads: [Subscription, ClusterServiceVersion]

select:
  - messages: clusterserviceversion (?P<csv>[\w.+-]+) exists and is not referenced by a subscription
    channels: [statuses, events]
    let:
      # The events are about the namespace itself.
      namespace: "kind == 'Namespace' ? name : namespace"
    when: >-
      !isAbsent('ClusterServiceVersion', namespace, csv) && (channel != 'events' ||
      !objects('Subscription', namespace).exists(s, s.status.installedCSV == csv))
    evidence:
      - label: this leftover conflicts with the Subscription

finding:
  subject: ClusterServiceVersion {{ namespace }}/{{ csv }}
  title: ClusterServiceVersion {{ csv }} belongs to no Subscription, and blocks every operator in {{ namespace ?? 'its namespace' }}
  grace: 5m
  breaks: object
  variants:
    - when: >-
        objects('CatalogSource').exists(c, c.metadata.namespace in [namespace, 'openshift-marketplace'] &&
        c.status.connectionState.lastObservedState == 'TRANSIENT_FAILURE')
      remedy: >-
        Do not reinstall the operator yet: a catalog in its reach is down, so OLM could not install it again. Bring
        that back first. `oc get catalogsources -A -o yaml` shows it as TRANSIENT_FAILURE.
      risk: read-only

tests:
  - name: every Subscription of the namespace repeats it
    objects:
      - kind: Subscription
        metadata: {name: widgets, namespace: tools}
        status: &stuck
          conditions:
            - type: ResolutionFailed
              status: 'True'
              reason: ConstraintsNotSatisfiable
              message: >-
                constraints not satisfiable: @existing/tools//widgets.v1.2.0 and shop/openshift-marketplace/stable/widgets.v1.3.0
                originate from package widgets, subscription widgets exists, clusterserviceversion widgets.v1.2.0 exists
                and is not referenced by a subscription
      - {kind: Subscription, metadata: {name: gadgets, namespace: tools}, status: *stuck}
    expect: warning
    findings: 1
    subject: ClusterServiceVersion tools/widgets.v1.2.0
    cites: [widgets.v1.2.0 exists and is not referenced]
    says: [oc -n tools delete csv widgets.v1.2.0]
  - name: an older release says it in events
    events:
      - &event {about: Namespace/tools, reason: ResolutionFailed, count: 40, message: 'constraints not satisfiable: clusterserviceversion widgets.v1.2.0 exists and is not referenced by a subscription'}
    expect: warning
    subject: ClusterServiceVersion tools/widgets.v1.2.0
  - name: pasted
    paste: 'message: ''constraints not satisfiable: clusterserviceversion widgets.v1.2.0 exists and is not referenced by a subscription'''
    expect: warning
    says: [oc -n <namespace> delete csv widgets.v1.2.0]
  - name: the Subscription has since adopted it
    objects:
      - {kind: Subscription, metadata: {name: widgets, namespace: tools}, status: {installedCSV: widgets.v1.2.0}}
    events: [*event]
    expect: quiet
  - name: a reinstall would find no catalog
    objects:
      - {kind: Subscription, metadata: {name: widgets, namespace: tools}, status: *stuck}
      - {kind: CatalogSource, metadata: {name: partners, namespace: openshift-marketplace}, status: {connectionState: {lastObservedState: TRANSIENT_FAILURE}}}
    expect: warning
    says: [Do not reinstall]
