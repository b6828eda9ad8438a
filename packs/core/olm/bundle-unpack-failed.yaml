format: 1
id: bundle-unpack-failed
title: OLM could not unpack an operator's bundle
severity: error
component: OLM
explanation: >-
  OLM unpacks each bundle image with a Job in the catalog's namespace. When that Job runs out of time,
  usually because the image cannot be pulled, the install or update hangs, and it goes on hanging after the
  cause is gone, unless the release or the OperatorGroup has OLM try again. It is harmless while the Job still runs, and
  once a later InstallPlan has replaced the failed one.
remedy: >-
  Delete the failed Job only if the nodes can now pull the bundle image. Run `oc -n {{ catalogs ??
  'openshift-marketplace' }} delete job {{ job }}`, and delete the ConfigMap that owns it, so that OLM unpacks the
  bundle again. From 4.14 nothing needs reinstalling. Before that, the InstallPlan has failed too: save the
  Subscription, delete it and the ClusterServiceVersion, and subscribe again. Leave the CRDs, which hold the
  operator's custom resources.
risk: destructive
references:
  - operator-framework/operator-lifecycle-manager pkg/controller/operators/catalog/operator.go
  - operator-framework/operator-lifecycle-manager pkg/controller/bundle/bundle_unpacker.go
  - openshift/openshift-docs modules/olm-refresh-subs.adoc
reads: [Subscription, InstallPlan, OperatorGroup]

select:
  - messages: '(?:bundle unpacking failed|Bundle extract Job failed)(?:(?:(?:\.| with) Reason:| -) (?P<why>\w+))?'
    channels: statuses
    # The catalog operator logs this when it cannot start the Job, and tries again.
    unless: bundle unpacking failed with an error
    let:
      subscriptions: "kind == 'Subscription' ? [object] : objects('Subscription', namespace).filter(s, s.status.installPlanRef.name == name)"
      catalogs: subscriptions[0].spec.sourceNamespace
      failedJobs: >-
        objects('Job', firstOf(catalogs, 'openshift-marketplace')).filter(j, j.condition('Failed').status == 'True' &&
        j.spec.template.spec.containers.exists(c, c.name == 'extract'))
      job: "size(failedJobs) == 1 ? failedJobs[0].metadata.name : ''"
      planFailed: >-
        kind == 'InstallPlan' || object.condition('InstallPlanFailed').status == 'True'
    # Failed plans are kept as history.
    when: kind != 'InstallPlan' || size(subscriptions) > 0 || size(objects('Subscription')) == 0
    evidence:
      - label: the Job that unpacks the bundle failed
      - {field: "object.status.bundleLookups[0].path", label: the bundle image}

finding:
  subject: Subscription {{ namespace }}/{{ subscriptions[0].metadata.name }}
  title: OLM could not unpack the bundle of {{ subscriptions[0].spec.name ?? 'an operator' }}, and will not try again
  notes: The Job ended with {{ why }}.
  suspects: [image-pulls, capacity]
  quotes: "object.status.bundleLookups[0].conditions.map(condition, condition.message)"
  variants:
    - when: >-
        message.contains('Auto-retry') || (!planFailed && objects('OperatorGroup', namespace).exists(g,
        'operatorframework.io/bundle-unpack-min-retry-interval' in g.metadata.annotations))
      title: OLM could not unpack the bundle of {{ subscriptions[0].spec.name ?? 'an operator' }}
      remedy: >-
        OLM tries again by itself, so delete nothing. Find why the pod of the next Job cannot pull the bundle image or
        be scheduled, in `oc -n {{ catalogs ?? 'openshift-marketplace' }} get events`.
      risk: read-only
    # From 4.14 the bundle is unpacked before there is a plan to fail.
    - when: object.condition('BundleUnpackFailed').status == 'True' && !planFailed
      remedy: >-
        Delete the failed Job only if the nodes can now pull the bundle image. Run `oc -n {{ catalogs }} delete job {{
        job }}`, and delete the ConfigMap that owns it, so that OLM unpacks the bundle again. Keep the Subscription
        and the ClusterServiceVersion.
      risk: destructive
    - when: >-
        objects('CatalogSource').exists(c, c.metadata.namespace in [namespace, 'openshift-marketplace'] &&
        c.status.connectionState.lastObservedState == 'TRANSIENT_FAILURE')
      remedy: >-
        Do not reinstall the operator yet: a catalog in its reach is down, so OLM could not install it again. Bring
        that back first. `oc get catalogsources -A -o yaml` shows it as TRANSIENT_FAILURE.
      risk: read-only
    - when: subscriptions[0].status.installedCSV != ''
      severity: warning

tests:
  - name: the Subscription says it
    objects:
      - kind: Subscription
        metadata: {name: widgets, namespace: tools}
        spec: {name: widgets, sourceNamespace: mirrors}
        status:
          conditions:
            - {type: BundleUnpackFailed, status: 'True', reason: BundleUnpackFailed, message: &message 'bundle unpacking failed. Reason: DeadlineExceeded, and Message: Job was active longer than specified deadline'}
    expect: error
    subject: Subscription tools/widgets
    says: [oc -n mirrors delete job <job>, DeadlineExceeded, Keep the Subscription]
    never_says: [subscribe again]
  - name: an older release fails the plan, while the previous version runs
    objects:
      - &plan
        kind: InstallPlan
        metadata: {name: install-x7k2p, namespace: tools}
        status:
          phase: Failed
          bundleLookups: [{path: registry.example.com/widgets-bundle:v1.3.0}]
          conditions: [{type: Installed, status: 'False', reason: InstallCheckFailed, message: *message}]
      - kind: Subscription
        metadata: {name: widgets, namespace: tools}
        status:
          installedCSV: widgets.v1.2.0
          installPlanRef: {name: install-x7k2p}
          conditions: [{type: InstallPlanFailed, status: 'True', message: *message}]
    expect: warning
    findings: 1
    cites: [widgets-bundle]
    says: [subscribe again]
  - name: pasted
    paste: *message
    expect: error
    says: [oc -n openshift-marketplace delete job]
  - name: a later plan replaced it
    objects:
      - *plan
      - {kind: Subscription, metadata: {name: widgets, namespace: tools}, status: {installPlanRef: {name: install-b4n8q}}}
    expect: quiet
  - name: the wording of 4.7
    paste: |
      message: Bundle extract Job failed with Reason: DeadlineExceeded, and Message: Job was active longer than specified deadline
    expect: error
    says: [DeadlineExceeded]
  - name: the latest releases try again
    paste: 'Bundle unpacking failed - DeadlineExceeded: Job was active longer than specified deadline. Auto-retry in ~5 min after job cleanup (TTL).'
    expect: error
    says: [ended with DeadlineExceeded, tries again by itself]
    never_says: [delete job]
  - name: the failed Job was collected
    objects:
      - &failed
        kind: Subscription
        metadata: {name: widgets, namespace: tools}
        spec: {name: widgets, sourceNamespace: mirrors}
        status: {conditions: [{type: BundleUnpackFailed, status: 'True', message: *message}]}
      - kind: Job
        metadata: {name: 1de9443b, namespace: mirrors}
        spec: {template: {spec: {containers: [{name: extract}]}}}
        status: {conditions: [{type: Failed, status: 'True'}]}
    expect: error
    says: [oc -n mirrors delete job 1de9443b]
  - name: the OperatorGroup asks for retries
    objects:
      - *failed
      - {kind: OperatorGroup, metadata: {name: all, namespace: tools, annotations: {operatorframework.io/bundle-unpack-min-retry-interval: 10m}}}
    expect: error
    never_says: [will not try again, delete job]
  - name: a reinstall would find no catalog
    objects:
      - *plan
      - {kind: CatalogSource, metadata: {name: partners, namespace: openshift-marketplace}, status: {connectionState: {lastObservedState: TRANSIENT_FAILURE}}}
    expect: error
    says: [Do not reinstall]
  - name: the Job could not be created this time
    paste: 'E0312 09:14:07.113000 1 queueinformer_operator.go:319] sync "tools" failed: bundle unpacking failed with an error: the object has been modified'
    expect: quiet
