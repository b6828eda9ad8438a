format: 1
id: feature-set-blocks-upgrade
title: The cluster's feature set forbids minor updates
severity: error
component: config-operator
explanation: >-
  A feature set such as TechPreviewNoUpgrade or CustomNoUpgrade cannot be undone, and the cluster
  refuses minor updates for good. It is harmless on a test cluster, and while no minor update is
  requested.
remedy: >-
  Cancel the update with `oc adm upgrade --clear`. To reach the next minor release, install a new
  cluster with the default feature set.
risk: disruptive
references:
  - openshift/cluster-kube-apiserver-operator pkg/operator/featureupgradablecontroller
  - openshift/cluster-config-operator pkg/operator/featureupgradablecontroller/feature_upgradeable_controller.go
select:
  - messages: 'failed because of ".*FeatureGatesUpgradeable: "?(?<featureSet>\w+)"? does not allow updates'
    channels: statuses
    when: "!message.contains('Forced through')"
    evidence:
      - label: the update is refused because of the feature set
  - objects: FeatureGate
    let:
      featureSet: object.spec.featureSet
      version: get('ClusterVersion', 'version')
      wanted: version.spec.desiredUpdate.version.extract('^[0-9]+[.][0-9]+[.]')
    when: >-
      featureSet.endsWith('NoUpgrade') && !version.status.desired.version.startsWith(wanted)
      && !version.spec.desiredUpdate.force
    evidence:
      - {field: featureSet, label: this feature set forbids minor updates}
      - {field: version.spec.desiredUpdate.version, label: the minor update that is requested}
finding:
  subject: FeatureGate cluster
  title: The update is refused, because the feature set is {{ featureSet }}
  breaks: cluster-version
tests:
  - name: the precondition refuses the update
    paste: 'Precondition "ClusterVersionUpgradeable" failed because of "FeatureGates_RestrictedFeatureGates_CustomNoUpgrade": Cluster operator config-operator should not be upgraded between minor versions: FeatureGatesUpgradeable: "CustomNoUpgrade" does not allow updates'
    expect: error
    says: [CustomNoUpgrade]
  - name: a minor update is requested
    version: 4.15.3
    objects:
      - &gate {kind: FeatureGate, metadata: {name: cluster}, spec: {featureSet: TechPreviewNoUpgrade}}
      - {kind: ClusterVersion, metadata: {name: version}, spec: {desiredUpdate: {version: 4.16.1}}}
    expect: error
  - name: a test cluster that nobody updates
    version: 4.15.3
    objects: [*gate]
    expect: quiet
  - name: the update is forced
    objects:
      - {kind: FeatureGate, metadata: {name: cluster}, spec: {featureSet: TechPreviewNoUpgrade}}
      - {kind: ClusterVersion, metadata: {name: version}, spec: {desiredUpdate: {version: 4.17.2, force: true}}, status: {desired: {version: 4.16.9}}}
    expect: quiet
