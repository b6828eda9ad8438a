format: 1
id: acm-detach-stuck
title: A managed cluster cannot be detached
severity: warning
explanation: >-
  The hub waits for the cluster's agents to remove their add-ons and what they had applied. If the cluster is
  gone or cut off they never answer, and the ManagedCluster and its namespace stay.
remedy: >-
  Remove the finalizers of the add-ons and ManifestWorks that are left, one by one, only if the cluster is gone
  for good. `oc -n {{ name }} get managedclusteraddons,manifestworks` lists them. If the cluster still exists,
  restore its connection instead. Do not delete the namespace, or a ClusterDeployment, HostedCluster or
  BareMetalHost in it, which can destroy the cluster.
risk: destructive
references:
  - stolostron/rhacm-docs troubleshooting/trouble_cluster_remove_namespace.adoc

select:
  - objects: ManagedCluster.cluster.open-cluster-management.io
    let:
      left: objects('ManagedClusterAddOn.addon.open-cluster-management.io', name).map(it, it.metadata.name)
    when: age(object.metadata.deletionTimestamp) > duration('30m')
    evidence:
      - {field: object.metadata.deletionTimestamp, label: the detach began}
      - {field: 'object.metadata.finalizers[0]', label: this still holds it}

finding:
  title: The detach of managed cluster {{ name }} does not finish
  notes: These add-ons are left, {{ left }}.
  since: object.metadata.deletionTimestamp
  breaks: [object, 'Namespace {{ name }}']

tests:
  - name: the cluster was destroyed first
    objects:
      - {apiVersion: cluster.open-cluster-management.io/v1, kind: ManagedCluster, metadata: {name: edge, deletionTimestamp: ago(5h), finalizers: [cluster.open-cluster-management.io/api-resource-cleanup]}}
      - {apiVersion: addon.open-cluster-management.io/v1alpha1, kind: ManagedClusterAddOn, metadata: {name: config-policy-controller, namespace: edge}}
    expect: warning
    says: [config-policy-controller]
  - name: the detach has just begun
    objects:
      - {apiVersion: cluster.open-cluster-management.io/v1, kind: ManagedCluster, metadata: {name: edge, deletionTimestamp: ago(2m)}}
    expect: quiet
