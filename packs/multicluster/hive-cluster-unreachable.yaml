format: 1
id: hive-cluster-unreachable
title: Hive cannot reach a cluster that it installed
severity: error
explanation: >-
  Hive calls each cluster with the administrator's kubeconfig from its install. Without that it cannot apply
  SyncSets, scale machine pools, resume the cluster or import it again. It is expected while the cluster
  hibernates.
remedy: Check that the cluster runs, and that its API address resolves and answers from the hub.
risk: read-only
references:
  - openshift/hive pkg/controller/unreachable/unreachable_controller.go
  - openshift/hive docs/troubleshooting.md

select:
  - objects: ClusterDeployment.hive.openshift.io
    each: conditions
    when: >-
      item.type == 'Unreachable' && item.status == 'True' && object.spec.installed &&
      object.spec.powerState != 'Hibernating' && !has(object.metadata.deletionTimestamp) &&
      !(age(condition('Hibernating').lastTransitionTime) < duration('30m'))
    evidence:
      - {field: item.message, label: Hive's error}

finding:
  refines: true
  title: "Hive cannot reach cluster {{ name }}: {{ gist(message) }}"
  grace: 10m
  breaks: object
  variants:
    - when: message.contains('x509')
      title: "Hive's kubeconfig does not trust the certificate of cluster {{ name }}: {{ gist(message) }}"
      remedy: >-
        Save a copy of Secret
        {{ object.spec.clusterMetadata.adminKubeconfigSecretRef.name ?? 'that holds the kubeconfig' }}, and add
        the whole chain of the new CA to its `certificate-authority-data`.
      risk: disruptive

tests:
  - name: the cluster got a custom certificate
    objects:
      - apiVersion: hive.openshift.io/v1
        kind: ClusterDeployment
        metadata: {name: edge, namespace: edge}
        spec: {installed: true, clusterMetadata: {adminKubeconfigSecretRef: {name: edge-admin-kubeconfig}}}
        status: &unreachable {conditions: [{type: Unreachable, status: 'True', lastTransitionTime: ago(2h), message: 'Get "https://api.edge.example.com:6443/api": x509: certificate signed by unknown authority'}]}
    expect: error
    says: [edge-admin-kubeconfig]
  - name: it hibernates
    objects:
      - {apiVersion: hive.openshift.io/v1, kind: ClusterDeployment, metadata: {name: edge, namespace: edge}, spec: {installed: true, powerState: Hibernating}, status: *unreachable}
    expect: quiet
  - name: it is being destroyed
    objects:
      - {apiVersion: hive.openshift.io/v1, kind: ClusterDeployment, metadata: {name: edge, namespace: edge, deletionTimestamp: ago(5m)}, spec: {installed: true}, status: *unreachable}
    expect: quiet
