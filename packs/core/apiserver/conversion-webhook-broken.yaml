format: 1
id: conversion-webhook-broken
title: A custom resource's conversion webhook fails
severity: error
layer: api-server
explanation: >-
  The API server cannot convert a custom resource between its versions, so nobody can list it.
  Garbage collection, quotas and namespace deletion wait for that list, and stall across the
  cluster. It is harmless for the minutes in which the webhook's operator restarts.
remedy: >-
  Restore the webhook's server: `oc -n {{ home }} get pods,endpoints`, or reinstall its add-on. Do not delete the CRD,
  which `oc get crds | grep -F {{ group }}` finds, since all its objects go with it.
risk: disruptive
references:
  - k8s.io/apiextensions-apiserver/pkg/apiserver/conversion/webhook_converter.go
  - openshift/runbooks alerts/cluster-kube-controller-manager-operator/GarbageCollectorSyncFailed.md
select:
  - messages: 'conversion webhook for (?<group>[a-z0-9.-]+)/\w+, Kind=(?<custom>\w+) (?:failed|returned invalid|returned \d+ objects)(?<why>.*)'
    keyed_by: [group, custom]
    span: 3m
    let:
      service: why.extract('https://([a-z0-9-]+)[.][a-z0-9-]+[.]svc')
      home: why.extract('https://[a-z0-9-]+[.]([a-z0-9-]+)[.]svc')
    evidence:
      - label: the conversion fails
finding:
  subject: Conversion webhook of {{ group }}
  title: The conversion webhook of {{ custom }}.{{ group }} fails, so that resource cannot be read
  concerns: Service {{ home }}/{{ service }}
  breaks: api-group {{ group }}
  suspects: Deployment {{ home }}/{{ service.replace('-service', '') }}
tests:
  - name: the garbage collector cannot list the resource
    logs:
      - container: openshift-kube-controller-manager/kube-controller-manager-a/kube-controller-manager
        lines: &failed ['failed to list *v1.PartialObjectMetadata: conversion webhook for widgets.example.test/v1alpha1, Kind=Widget failed: Post "https://manager-service.widgets.svc:443/convert?timeout=30s": service "manager-service" not found']
        repeat: 30
    expect: warning
    says: [Widget.widgets.example.test, oc -n widgets get pods]
  - name: its operator restarts
    logs:
      - {container: openshift-kube-controller-manager/kube-controller-manager-a/kube-controller-manager, lines: *failed, repeat: 30, from: 2m}
      - {container: openshift-kube-controller-manager/kube-controller-manager-a/kube-controller-manager, lines: [Starting controllers], from: 1h}
    expect: quiet
  - name: it drops objects
    paste: |
      conversion webhook for example.com/v1, Kind=Widget returned 0 objects, expected 3
    expect: error
