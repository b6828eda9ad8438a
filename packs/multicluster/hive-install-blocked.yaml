format: 1
id: hive-install-blocked
title: Hive cannot begin to install a cluster
severity: error
explanation: >-
  Before it starts the installer, Hive checks the cloud credentials, finds the release through the
  ClusterImageSet, and waits for the DNS zone. No install pod exists until all of these are in order.
remedy: >-
  Correct what the message names. `oc -n {{ namespace }} get jobs,pods,dnszones` shows how far Hive has come.
risk: disruptive
references:
  - openshift/hive apis/hive/v1/clusterdeployment_types.go
  - openshift/hive pkg/controller/clusterdeployment

select:
  - objects: ClusterDeployment.hive.openshift.io
    each: conditions
    when: >-
      !object.spec.installed && !has(object.metadata.deletionTimestamp) &&
      ((item.status == 'True' && item.type in ['AuthenticationFailure', 'DNSNotReady', 'InstallImagesNotResolved', 'InstallerImageResolutionFailed', 'InstallLaunchError', 'ClusterImageSetNotFound']) ||
      (item.status == 'False' && item.type == 'RequirementsMet' && !has(object.spec.clusterInstallRef)))
    evidence:
      - {field: item.message, label: '{{ item.type }} is {{ item.status }}'}

finding:
  title: "Hive cannot begin to install cluster {{ name }}: {{ gist(firstOf(message, reason)) }}"
  grace: 10m
  breaks: object
  variants:
    - when: item.type == 'AuthenticationFailure'
      remedy: >-
        Put valid cloud credentials into the Secret that `credentialsSecretRef` names under the
        ClusterDeployment's `spec.platform`.
      risk: disruptive
    - when: (item.type + reason).contains('Image')
      remedy: >-
        Check that the ClusterImageSet is in `oc get clusterimagesets`, and that the hub can pull its release
        with this cluster's pull secret.
      risk: read-only

tests:
  - name: the image set was removed
    objects:
      - {apiVersion: hive.openshift.io/v1, kind: ClusterDeployment, metadata: {name: edge, namespace: edge}, status: {conditions: [{type: RequirementsMet, status: 'False', reason: ClusterImageSetNotFound, message: ClusterImageSet img4.16.3 is not available, lastTransitionTime: ago(1h)}]}}
    expect: error
    says: [oc get clusterimagesets]
  - name: the conditions have only been initialised
    objects:
      - {apiVersion: hive.openshift.io/v1, kind: ClusterDeployment, metadata: {name: edge, namespace: edge}, status: {conditions: [{type: RequirementsMet, status: Unknown, reason: Initialized}, {type: DNSNotReady, status: Unknown, reason: Initialized}]}}
    expect: quiet
  - name: agents install it, and it is being deleted
    objects:
      - {apiVersion: hive.openshift.io/v1, kind: ClusterDeployment, metadata: {name: edge, namespace: edge, deletionTimestamp: ago(1m)}, spec: {installed: false, clusterInstallRef: {name: edge}}, status: {conditions: [{type: RequirementsMet, status: 'False'}]}}
    expect: quiet
