format: 1
id: namespace-stuck-terminating
title: A namespace is stuck in Terminating
severity: warning
explanation: >-
  A deleted namespace goes only when every API has confirmed that it is empty. A failing aggregated
  API, or a finalizer whose controller is gone, holds it for ever. Nothing can be created in it, so
  a reinstall fails. Up to ten minutes is normal.
remedy: >-
  Remove a finalizer by hand only if its controller is gone for good, and from one object at a time, since what it
  would clean up is left behind. First read what holds the namespace with `oc get namespace {{ stuck }} -o
  jsonpath='{.status.conditions[*].message}'`, and repair the API or restore that controller.
risk: destructive
references:
  - k8s.io/api/core/v1/types.go
  - k8s.io/apiserver/pkg/admission/plugin/namespace/lifecycle/admission.go
select:
  - objects: Namespace
    when: age(object.metadata.deletionTimestamp) > duration('10m')
    let:
      stuck: name
      holds: object.status.conditions.filter(entry, entry.status == 'True')
      finalizers: holds.filter(entry, entry.type == 'NamespaceFinalizersRemaining')[0]
      failure: holds.filter(entry, entry.type.endsWith('Failure'))[0]
    evidence:
      - {field: failure.message, label: an API does not answer}
      - {field: finalizers.message, label: these finalizers remain}
      - {field: object.metadata.deletionTimestamp, label: it was deleted at this time}
    finding:
      title: Namespace {{ stuck }} has been Terminating for {{ age(object.metadata.deletionTimestamp) }}
      since: object.metadata.deletionTimestamp
      quotes: failure.message
      variants:
        - when: failure.status == 'True'
          role: symptom
          remedy: >-
            Remove no finalizer: the namespace waits for an API, and goes by itself once that answers. Find it among
            those that `oc get apiservices` shows as unavailable, or in the cited message, and repair its server or
            webhook.
          risk: read-only
  - messages: 'unable to create new content in namespace (?<stuck>[a-z0-9-]+) because it is being terminated'
    span: 10m
    channels: [logs, events, statuses]
    # Controllers say this for a moment whenever a namespace is deleted.
    when: "!(channel == 'logs' && namespace.endsWith('controller-manager'))"
    evidence:
      - label: nothing can be created there
    finding:
      title: Namespace {{ stuck }} is still Terminating, so nothing can be created in it
finding:
  subject: Namespace {{ stuck }}
  concerns: Namespace {{ stuck }}
tests:
  - name: a finalizer has no controller
    objects:
      - kind: Namespace
        metadata: {name: widgets, deletionTimestamp: ago(5h)}
        status: {conditions: [{type: NamespaceFinalizersRemaining, status: "True", message: 'Some content in the namespace has finalizers remaining: widgets.example.test/cleanup in 2 resource instances'}]}
    expect: warning
    cites: [widgets.example.test/cleanup]
    says: [for 5h]
  - name: a reinstall fails
    paste: 'Error from server (Forbidden): secrets "token" is forbidden: unable to create new content in namespace widgets because it is being terminated'
    expect: warning
  - name: it was deleted a moment ago
    objects:
      - {kind: Namespace, metadata: {name: widgets, deletionTimestamp: ago(2m)}}
      - {kind: Namespace, metadata: {name: shop}}
    expect: quiet
  - name: a description dates the deletion by its conditions
    paste: |
      $ oc describe namespace widgets
      Name:         widgets
      Status:       Terminating
      Conditions:
        Type                          Status  LastTransitionTime               Reason                Message
        ----                          ------  ------------------               ------                -------
        NamespaceFinalizersRemaining  True    Wed, 04 Mar 2026 09:00:00 +0000  SomeFinalizersRemain  Some content in the namespace has finalizers remaining: example.test/cleanup
      $ oc get pods -n shop
      NAME    READY   STATUS    RESTARTS   AGE
      web-0   1/1     Running   0          12m
      $ oc logs web-0 -n shop
      2026-03-04T12:00:00Z ready
    expect: warning
    says: [for 3h]
  - name: no finalizer is to blame while an API fails
    objects:
      - kind: Namespace
        metadata: {name: shop, deletionTimestamp: ago(1h)}
        status: {conditions: [{type: NamespaceDeletionDiscoveryFailure, status: 'True', message: Discovery failed for some groups}]}
    expect: warning
    says: [Remove no finalizer]
