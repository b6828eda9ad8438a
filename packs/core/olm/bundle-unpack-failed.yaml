format: 1
id: bundle-unpack-failed
title: OLM could not unpack an operator's bundle
severity: error
component: OLM
explanation: >-
  OLM unpacks each bundle image with a Job in the catalog's namespace. When that Job runs out of time,
  usually because the image cannot be pulled, the install or update hangs, and in all but the latest
  releases goes on hanging after the cause is gone. It is harmless while the Job still runs, and once a later InstallPlan has
  replaced the failed one.
remedy: >-
  Delete the failed Job only if the nodes can now pull the bundle image. Find it with `oc -n {{ catalogs ??
  'openshift-marketplace' }} get jobs`, and delete that one with the ConfigMap of the same name, so that OLM unpacks
  it again. If `oc -n {{ namespace }} get installplans` shows a failed plan, reinstall too. Save the Subscription,
  delete it and the ClusterServiceVersion, and subscribe again. Leave the CRDs, which hold the operator's custom
  resources.
risk: destructive
references:
  - operator-framework/operator-lifecycle-manager pkg/controller/operators/catalog/operator.go
reads: [Subscription, InstallPlan]

select:
  - messages: '(?:bundle unpacking failed|Bundle extract Job failed)(?:(?:(?:\.| with) Reason:| -) (?P<why>\w+))?'
    channels: statuses
    let:
      subscriptions: "kind == 'Subscription' ? [object] : objects('Subscription', namespace).filter(s, s.status.installPlanRef.name == name)"
      catalogs: subscriptions[0].spec.sourceNamespace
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
    - when: message.contains('Auto-retry')
      title: OLM could not unpack the bundle of {{ subscriptions[0].spec.name ?? 'an operator' }}
      notes: ['The Job ended with {{ why }}.', This release of OLM tries again by itself.]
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
    says: [oc -n mirrors get jobs, DeadlineExceeded]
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
  - name: pasted
    paste: *message
    expect: error
    says: [oc -n openshift-marketplace get jobs]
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
