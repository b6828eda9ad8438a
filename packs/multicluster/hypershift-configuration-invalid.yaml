format: 1
id: hypershift-configuration-invalid
title: HyperShift rejects a hosted cluster's or node pool's settings
severity: error
explanation: >-
  HyperShift checks the release, the credentials, the identity provider and the machine configuration, and does
  no further work on a resource that fails a check. A new cluster never gets its control plane or nodes, and an
  existing one keeps its old state.
remedy: >-
  Correct what the message names in `oc -n {{ namespace }} get {{ resource }} -o yaml`, or in the Secret or
  ConfigMap that it refers to. A change to a NodePool's release or configuration replaces its nodes.
risk: disruptive
references:
  - openshift/hypershift api/hypershift/v1beta1/hostedcluster_conditions.go
  - openshift/hypershift api/hypershift/v1beta1/nodepool_conditions.go

select:
  - objects: [HostedCluster.hypershift.openshift.io, NodePool.hypershift.openshift.io]
    each: conditions
    when: >-
      item.status == 'False' && !has(object.metadata.deletionTimestamp) && !(reason in ['NotFound', 'StatusUnknown']) &&
      (item.type.startsWith('Valid') || item.type in ['SupportedHostedCluster', 'PlatformCredentialsFound', 'SupportedVersionSkew'])
    evidence:
      - {field: 'firstOf(item.message, item.reason)', label: '{{ item.type }} is false'}

finding:
  title: "{{ kind }} {{ name }} fails {{ item.type }}: {{ gist(firstOf(message, reason)) }}"
  grace: 5m
  breaks: [object, 'HostedControlPlane.hypershift.openshift.io {{ namespace }}-{{ name }}/{{ name }}']
  suspects: HostedCluster.hypershift.openshift.io {{ namespace }}/{{ object.spec.clusterName }}
  variants:
    - when: item.type in ['ValidKubeVirtInfraNetworkMTU', 'SupportedVersionSkew']
      severity: warning
      breaks: []
    - when: item.type.startsWith('ValidRelease')
      remedy: >-
        Use a release that this version of the operator supports, and for a NodePool one no newer than its
        control plane. If it cannot be looked up, check the pull secret and the management cluster's mirrors.
      risk: disruptive

tests:
  - name: the release is too new
    objects:
      - {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {name: blue, namespace: clusters}, status: {conditions: [{type: ValidReleaseImage, status: 'False', reason: InvalidImage, lastTransitionTime: ago(1h), message: 'the latest version supported is: "4.17.0". Attempting to use: "4.18.1"'}]}}
    expect: error
    says: [operator supports]
  - name: a pool's machine config is invalid
    objects:
      - {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: workers, namespace: clusters}, spec: {clusterName: blue}, status: {conditions: [{type: ValidMachineConfig, status: 'False', reason: ValidationFailed, lastTransitionTime: ago(1h), message: configmaps "chrony" not found}]}}
    expect: error
  - name: a check does not apply, and the cluster is being deleted
    objects:
      - {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {name: blue, namespace: clusters, deletionTimestamp: ago(1m)}, status: {conditions: [{type: ValidAWSKMSConfig, status: Unknown}, {type: ValidConfiguration, status: 'False'}]}}
    expect: quiet
