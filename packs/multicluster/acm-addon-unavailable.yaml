format: 1
id: acm-addon-unavailable
title: An add-on does not run on a managed cluster
severity: error
role: symptom
explanation: >-
  Each add-on's agent renews a lease on its cluster. When it does not, the policies, search, applications or
  metrics that it provides are missing for that cluster. If the whole cluster is offline, that is the cause.
remedy: >-
  On cluster {{ namespace }}, see why its pod is not ready with `oc -n open-cluster-management-agent-addon get
  pods`. On the hub, `oc -n {{ namespace }} get manifestworks` shows whether it was applied.
risk: read-only
references:
  - open-cluster-management-io/ocm pkg/registration/spoke/addon/lease_controller.go

select:
  - objects: ManagedClusterAddOn.addon.open-cluster-management.io
    each: conditions
    when: item.type == 'Available' && item.status != 'True'
    evidence:
      - {field: item.message, label: the add-on's state}

finding:
  subject: The add-ons of {{ namespace }}
  title: Add-on {{ name }} does not run on managed cluster {{ namespace }}
  grace: 10m
  breaks: object
  suspects:
    - ManagedCluster.cluster.open-cluster-management.io {{ namespace }}
    - ManifestWork.work.open-cluster-management.io {{ namespace }}/addon-{{ name }}-deploy-0

tests:
  - name: its agent has stopped
    objects:
      - {apiVersion: addon.open-cluster-management.io/v1alpha1, kind: ManagedClusterAddOn, metadata: &addon {name: search-collector, namespace: edge}, status: {conditions: [{type: Available, status: 'False', reason: ManagedClusterAddOnLeaseUpdateStopped, message: search-collector add-on is not available., lastTransitionTime: ago(1h)}]}}
    expect: error
  - name: it runs
    objects:
      - {apiVersion: addon.open-cluster-management.io/v1alpha1, kind: ManagedClusterAddOn, metadata: *addon, status: {conditions: [{type: Available, status: 'True'}]}}
    expect: quiet
