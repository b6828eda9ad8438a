format: 1
id: operator-unmanaged
title: An operator has been told not to manage its operand
severity: warning
explanation: >-
  With the management state Unmanaged, an operator neither repairs nor updates its operand, so its
  status goes stale and a cluster update hangs on it. Unsupported overrides that block minor
  updates are info. Setting the registry, the samples or the console to Removed is harmless.
remedy: >-
  Hand it back with `oc patch {{ resource }} --type=merge -p '{"spec":{"managementState":"Managed"}}'`.
  That undoes any change made to the operand by hand.
risk: disruptive
references: openshift/library-go pkg/operator/condition/condition.go
select:
  - objects:
      - Authentication.operator.openshift.io
      - CloudCredential.operator.openshift.io
      - ClusterCSIDriver.operator.openshift.io
      - Config.imageregistry.operator.openshift.io
      - Console.operator.openshift.io
      - CSISnapshotController.operator.openshift.io
      - DNS.operator.openshift.io
      - Etcd
      - KubeAPIServer
      - KubeControllerManager
      - KubeScheduler
      - KubeStorageVersionMigrator.operator.openshift.io
      - Network.operator.openshift.io
      - OpenShiftAPIServer
      - OpenShiftControllerManager.operator.openshift.io
      - ServiceCA.operator.openshift.io
      - Storage.operator.openshift.io
    let:
      operator: >-
        kind == 'Config' ? 'image-registry' : kind == 'ClusterCSIDriver' ? 'storage' : firstOf(
        ['cloud-credential', 'csi-snapshot-controller', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler',
        'kube-storage-version-migrator', 'openshift-apiserver', 'openshift-controller-manager', 'service-ca']
        .filter(known, known.replace('-', '') == kind.lowerAscii())[0], kind.lowerAscii())
      unmanaged: object.spec.managementState == 'Unmanaged'
      overridden: object.condition('UnsupportedConfigOverridesUpgradeable')
      versions: get('ClusterOperator', operator).status.versions
    when: unmanaged || overridden.status == 'False'
    evidence:
      - {field: 'unmanaged ? object.spec.managementState : overridden.message', label: the operator's settings were changed by hand}
finding:
  title: The {{ operator }} operator is Unmanaged, so it neither repairs nor updates its operand
  concerns: operator {{ operator }}
  variants:
    - when: '!unmanaged'
      title: The {{ operator }} operator has unsupported overrides, which block minor updates
      severity: info
      remedy: >-
        Remove them only once the repair or workaround that needed them is over, since the operand rolls out without
        them. Save `oc get {{ resource }} -o yaml`, then run `oc patch {{ resource }} --type=merge -p
        '{"spec":{"unsupportedConfigOverrides":null}}'`.
      risk: disruptive
    - when: unmanaged && cluster.updating && versions.exists(entry, entry.name == 'operator' && entry.version != cluster.target)
      breaks: operator {{ operator }}
tests:
  - name: the network operator is unmanaged
    objects:
      - {apiVersion: operator.openshift.io/v1, kind: Network, metadata: {name: cluster}, spec: {managementState: Unmanaged}}
    expect: warning
    says: [The network operator, oc patch network.operator.openshift.io/cluster]
  - name: overrides block updates
    objects:
      - kind: KubeAPIServer
        metadata: {name: cluster}
        spec: {managementState: Managed}
        status: {conditions: [{type: UnsupportedConfigOverridesUpgradeable, status: "False", message: 'setting: [apiServerArguments.v.0]'}]}
    expect: info
    says: [The kube-apiserver operator]
  - name: the registry is removed on purpose
    objects:
      - {apiVersion: imageregistry.operator.openshift.io/v1, kind: Config, metadata: {name: cluster}, spec: {managementState: Removed}}
    expect: quiet
  - name: it stays behind in an update
    version: 4.16.9
    updating_to: 4.17.2
    objects:
      - {apiVersion: operator.openshift.io/v1, kind: DNS, metadata: {name: default}, spec: {managementState: Unmanaged}}
      - {kind: ClusterOperator, metadata: {name: dns}, status: {versions: [{name: operator, version: 4.16.9}]}}
    expect: warning
    says: [The dns operator]
