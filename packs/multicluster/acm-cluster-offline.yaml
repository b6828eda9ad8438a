format: 1
id: acm-cluster-offline
title: A managed cluster has stopped reporting to the hub
severity: error
role: symptom
explanation: >-
  The hub knows only that the cluster's agent no longer renews its lease. The cluster is down, cannot reach the
  hub, or no longer trusts the hub's certificate. Its add-ons and policies go stale with it. It is expected
  while the cluster hibernates.
remedy: >-
  The reason is on the managed cluster. Read `oc get klusterlet klusterlet -o yaml` and `oc -n
  open-cluster-management-agent logs deployment/klusterlet-agent` there, or collect a must-gather from it.
risk: read-only
references:
  - open-cluster-management-io/ocm pkg/registration/hub/lease/controller.go
  - stolostron/rhacm-docs troubleshooting/trouble_cluster_offline_cert.adoc

select:
  - objects: ManagedCluster.cluster.open-cluster-management.io
    each: conditions
    when: >-
      item.type == 'ManagedClusterConditionAvailable' && item.status != 'True' &&
      !has(object.metadata.deletionTimestamp) && condition('ManagedClusterImportSucceeded').status != 'False'
    evidence:
      - {field: item.message, label: all that the hub knows}

finding:
  title: Managed cluster {{ name }} has stopped reporting to the hub
  grace: 10m
  breaks: object
  suspects: ['ClusterDeployment.hive.openshift.io {{ name }}/{{ name }}', 'Klusterlet.operator.open-cluster-management.io klusterlet']
  variants:
    - when: get('ClusterDeployment.hive.openshift.io', name, name).spec.powerState == 'Hibernating'
      title: Managed cluster {{ name }} is hibernating
      planned: true
    - when: item.status == 'False'
      title: The agent of managed cluster {{ name }} reports that its API server is down
    - when: name != 'local-cluster'
      suspects: ClusterDeployment.hive.openshift.io {{ name }}/{{ name }}

tests:
  - name: the lease is no longer renewed
    objects:
      - &silent {apiVersion: cluster.open-cluster-management.io/v1, kind: ManagedCluster, metadata: {name: edge}, status: {conditions: [{type: ManagedClusterConditionAvailable, status: Unknown, reason: ManagedClusterLeaseUpdateStopped, message: Registration agent stopped updating its lease., lastTransitionTime: ago(3h)}]}}
    expect: error
    says: [on the managed cluster]
  - name: it hibernates
    objects:
      - *silent
      - {apiVersion: hive.openshift.io/v1, kind: ClusterDeployment, metadata: {name: edge, namespace: edge}, spec: {powerState: Hibernating}}
    expect: info
  - name: it is being detached
    objects:
      - {apiVersion: cluster.open-cluster-management.io/v1, kind: ManagedCluster, metadata: {name: edge, deletionTimestamp: ago(1m)}, status: {conditions: [{type: ManagedClusterConditionAvailable, status: Unknown}]}}
    expect: quiet
