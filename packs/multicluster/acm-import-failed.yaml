format: 1
id: acm-import-failed
title: The hub cannot import a cluster
severity: error
explanation: >-
  The hub installs the klusterlet with the kubeconfig or token that it was given, or that Hive kept from the
  install. That fails when these have expired, lack rights, or no longer trust the cluster's certificate.
  Without any, the import waits for someone to run it by hand.
remedy: >-
  Put a current kubeconfig or token of a cluster administrator into Secret `auto-import-secret` in namespace
  {{ name }}, and check that the hub reaches the cluster's API address.
risk: disruptive
references:
  - stolostron/managedcluster-import-controller pkg/helpers/autoimport.go
  - stolostron/rhacm-docs clusters/support_troubleshooting/trouble_cluster_reimport_fails_mce.adoc

select:
  - objects: ManagedCluster.cluster.open-cluster-management.io
    each: conditions
    let:
      deployment: get('ClusterDeployment.hive.openshift.io', name, name)
    # A cluster that is still being installed cannot be imported yet.
    when: >-
      item.type == 'ManagedClusterImportSucceeded' && item.status == 'False' && !reason.contains('Detaching') &&
      condition('ManagedClusterConditionAvailable').status != 'True' && (!has(deployment.spec) || deployment.spec.installed)
    evidence:
      - {field: item.message, label: where the import stands}

finding:
  title: "The hub cannot import cluster {{ name }}: {{ gist(message) }}"
  grace: 15m
  breaks: object
  suspects: ClusterDeployment.hive.openshift.io {{ name }}/{{ name }}
  variants:
    - when: "!(reason + message).matches('Failed|[Ee]rror|Invalid')"
      title: Cluster {{ name }} has not joined the hub
      severity: warning
      role: symptom
      remedy: >-
        If nobody has run the import command on that cluster, do so. Otherwise the reason is there, in `oc get
        klusterlet klusterlet -o yaml`.
      risk: disruptive

tests:
  - name: the token has expired
    objects:
      - {apiVersion: cluster.open-cluster-management.io/v1, kind: ManagedCluster, metadata: {name: edge}, status: {conditions: [{type: ManagedClusterImportSucceeded, status: 'False', reason: ManagedClusterImportFailed, lastTransitionTime: ago(1h), message: 'AutoImportSecretInvalid edge/auto-import-secret; please check its permission, apply resources error: Unauthorized'}]}}
    expect: error
    says: [auto-import-secret]
  - name: nobody has run the import
    objects:
      - &waiting {apiVersion: cluster.open-cluster-management.io/v1, kind: ManagedCluster, metadata: {name: edge}, status: {conditions: [{type: ManagedClusterImportSucceeded, status: 'False', reason: ManagedClusterWaitForImporting, lastTransitionTime: ago(1h), message: Wait for importing}]}}
    expect: warning
  - name: Hive is still installing it
    objects:
      - *waiting
      - {apiVersion: hive.openshift.io/v1, kind: ClusterDeployment, metadata: {name: edge, namespace: edge}, spec: {installed: false}}
    expect: quiet
