format: 1
id: catalog-unreachable
title: OLM cannot read a catalog of operators
severity: error
role: symptom
component: OLM
explanation: >-
  OLM cannot connect to the pod that serves a CatalogSource. It resolves against every catalog in
  reach, so one bad catalog in openshift-marketplace stops the install and update of operators from
  all the others too. The cause is usually in the catalog's pod: its image cannot be pulled, or it
  does not start. It is harmless for seconds at each refresh of the catalog, and on a disconnected
  cluster that has no Subscriptions.
remedy: >-
  See why its pod does not serve with `oc -n {{ catalogNamespace }} describe pods -l olm.catalogSource={{ catalog }}`,
  and correct its image or pull secret with `oc -n {{ catalogNamespace }} edit catalogsource {{ catalog }}`.
risk: disruptive
references:
  - https://github.com/operator-framework/operator-lifecycle-manager/issues/2288
  - https://github.com/openshift/operator-framework-olm/pull/875
  - operator-framework/operator-lifecycle-manager pkg/controller/registry/resolver/cache/cache.go
  - openshift/openshift-docs modules/olm-restricted-networks-configuring-operatorhub.adoc
reads: Subscription

select:
  - objects: CatalogSource
    let:
      catalogNamespace: namespace
      catalog: name
      state: object.status.connectionState.lastObservedState
      pods: objects('Pod', namespace).filter(pod, pod.metadata.labels['olm.catalogSource'] == name)
      serving: pods.exists(pod, pod.condition('Ready').status == 'True')
      blocked: "namespace == 'openshift-marketplace' ? objects('Subscription') : objects('Subscription', namespace)"
    when: state == 'TRANSIENT_FAILURE' || (state != 'READY' && reason in ['RegistryServerError', 'SpecInvalidError', 'ConfigMapError'])
    evidence:
      - {field: object.status.message, label: 'why catalog {{ catalog }} does not run'}
      - {field: object.status.connectionState.lastObservedState, label: 'OLM has no connection to catalog {{ catalog }}'}
    finding:
      # The connection's own time moves at every attempt.
      since: >-
        firstOf(serving ? null : pods.map(pod, pod.condition('Ready').lastTransitionTime).filter(time, time != null).sort()[0],
        object.status.connectionState.lastConnect, object.metadata.creationTimestamp)
      severity: warning
      variants:
        - when: size(blocked) == 0
          severity: info
          notes: No Subscription depends on it.

  - messages:
      - error using catalogsource (?P<catalogNamespace>[a-z0-9-]+)/(?P<catalog>[\w.-]+)
      - error using catalog (?P<catalog>[\w.-]+) \(in namespace (?P<catalogNamespace>[a-z0-9-]+)\)
      - failed to populate resolver cache from source (?P<catalog>[\w.-]+)/(?P<catalogNamespace>[a-z0-9-]+)
    channels: [statuses, events]
    let:
      pods: objects('Pod', catalogNamespace).filter(pod, pod.metadata.labels['olm.catalogSource'] == catalog)
    evidence:
      - label: this catalog stops the resolution
      - {field: "get('CatalogSource', catalogNamespace, catalog).status.connectionState.lastObservedState", label: the state of its connection}
    finding:
      variants:
        # A Subscription keeps the message until OLM next has a reason to resolve it.
        - when: get('CatalogSource', catalogNamespace, catalog).status.connectionState.lastObservedState == 'READY'
          state: recovered
        - when: isAbsent('CatalogSource', catalogNamespace, catalog)
          title: OLM still tries to read CatalogSource {{ catalog }}, which was deleted
          remedy: >-
            Make OLM forget the catalog with `oc -n openshift-operator-lifecycle-manager delete pods -l app=catalog-operator`.
          risk: disruptive
        - when: >-
            pods.exists(pod, pod.condition('Ready').status == 'True') &&
            age(get('CatalogSource', catalogNamespace, catalog).status.connectionState.lastConnect) < duration('5m')
          severity: info

finding:
  subject: CatalogSource {{ catalogNamespace }}/{{ catalog }}
  title: OLM cannot read CatalogSource {{ catalog }}, which stops operators from being installed or updated
  grace: 5m
  breaks: ['CatalogSource {{ catalogNamespace }}/{{ catalog }}']
  suspects: ['Pod {{ catalogNamespace }}/{{ pods[0].metadata.name }}', 'Pod {{ catalogNamespace }}/{{ pods[1].metadata.name }}', image-pulls]
  variants:
    - when: >-
        get('CatalogSource', catalogNamespace, catalog).metadata.annotations['operatorframework.io/managed-by'] ==
        'marketplace-operator' && objects('Subscription').exists(s, s.spec.source == catalog && s.spec.sourceNamespace
        == catalogNamespace)
      remedy: >-
        See why its pod does not serve with `oc -n {{ catalogNamespace }} describe pods -l olm.catalogSource={{
        catalog }}`. Subscriptions use this catalog, so restore the way to its registry, or mirror it and move them to
        the mirror before you turn it off.
      risk: disruptive
    - when: >-
        get('CatalogSource', catalogNamespace, catalog).metadata.annotations['operatorframework.io/managed-by'] == 'marketplace-operator'
      remedy: >-
        See why its pod does not serve with `oc -n {{ catalogNamespace }} describe pods -l olm.catalogSource={{ catalog }}`. On a
        disconnected cluster, turn the default catalogs off with
        `oc patch operatorhub cluster --type merge -p '{"spec":{"disableAllDefaultSources":true}}'`.
      risk: disruptive

tests:
  - name: a Subscription is blocked by another catalog than its own
    objects:
      - &catalog
        kind: CatalogSource
        metadata: {name: partners, namespace: openshift-marketplace}
        status: {connectionState: {lastObservedState: TRANSIENT_FAILURE, lastConnect: ago(20s)}}
      - &pod
        kind: Pod
        metadata: {name: partners-x7k2p, namespace: openshift-marketplace, labels: {olm.catalogSource: partners}}
        status: {conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(2h)}]}
      - &blocked
        kind: Subscription
        metadata: {name: widgets, namespace: tools}
        spec: {source: shop, sourceNamespace: openshift-marketplace}
        status:
          conditions:
            - type: ResolutionFailed
              status: 'True'
              message: 'error using catalogsource openshift-marketplace/partners: error encountered while listing bundles: rpc error: code = Unavailable'
    expect: error
    findings: 1
    subject: CatalogSource openshift-marketplace/partners
    cites: [TRANSIENT_FAILURE, error using catalogsource]
    says: [describe pods -l olm.catalogSource=partners]
  - name: no Subscription has noticed yet
    objects: [*catalog, *pod, {kind: Subscription, metadata: {name: widgets, namespace: tools}}]
    expect: warning
  - name: a default catalog on a disconnected cluster without Subscriptions
    objects:
      - kind: CatalogSource
        metadata: {name: partners, namespace: openshift-marketplace, annotations: {operatorframework.io/managed-by: marketplace-operator}}
        status: {connectionState: {lastObservedState: TRANSIENT_FAILURE, lastConnect: ago(2h)}}
    expect: info
    says: [disableAllDefaultSources]
  - name: a refresh replaces the pod
    objects:
      - *catalog
      - *blocked
      - kind: Pod
        metadata: {name: partners-x7k2p, namespace: openshift-marketplace, labels: {olm.catalogSource: partners}}
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9m)}]}
    expect: info
  - name: its pod cannot be created
    objects:
      - {kind: Subscription, metadata: {name: widgets, namespace: tools}}
      - kind: CatalogSource
        metadata: {name: own, namespace: tools, creationTimestamp: ago(1h)}
        status: {reason: RegistryServerError, message: "couldn't ensure registry server - error ensuring pod"}
    expect: warning
    cites: [ensure registry server]
  - name: it was deleted, but OLM remembers it
    objects: [*blocked]
    empty: [CatalogSource]
    expect: error
    says: [which was deleted, app=catalog-operator]
  - name: an older wording
    paste: 'message: ''error using catalog partners (in namespace openshift-marketplace): failed to list bundles: rpc error: code = Unavailable'''
    expect: error
    subject: CatalogSource openshift-marketplace/partners
  - name: the wording with the name first
    paste: 'message: ''failed to populate resolver cache from source partners/openshift-marketplace: failed to list bundles: rpc error: code = Unavailable'''
    expect: error
    subject: CatalogSource openshift-marketplace/partners
  - name: the catalog is back
    objects:
      - *blocked
      - {kind: CatalogSource, metadata: {name: partners, namespace: openshift-marketplace}, status: {connectionState: {lastObservedState: READY}}}
    expect: recovered
  - name: a Subscription uses the default catalog
    objects:
      - kind: CatalogSource
        metadata: {name: partners, namespace: openshift-marketplace, annotations: {operatorframework.io/managed-by: marketplace-operator}}
        status: {connectionState: {lastObservedState: TRANSIENT_FAILURE, lastConnect: ago(2h)}}
      - {kind: Subscription, metadata: {name: widgets, namespace: tools}, spec: {source: partners, sourceNamespace: openshift-marketplace}}
    expect: warning
    never_says: [disableAllDefaultSources]
