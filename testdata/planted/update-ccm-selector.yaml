name: a downgrade stops at the cloud controller manager's selector
version: 4.11.2
updating_to: 4.10.15
objects:
  - kind: Deployment
    metadata: {namespace: openshift-cloud-controller-manager, name: vsphere-cloud-controller-manager}
    spec: {selector: {matchLabels: {infrastructure.openshift.io/cloud-controller-manager: VSphere, k8s-app: vsphere-cloud-controller-manager}}}
  - kind: ClusterOperator
    metadata: {name: cloud-controller-manager}
    status:
      conditions:
        - {type: Degraded, status: "True", lastTransitionTime: ago(50m), message: 'Failed to resync for operator: 4.10.15 because Deployment.apps "vsphere-cloud-controller-manager" is invalid: spec.selector: Invalid value: {"matchLabels":{"app":"vsphere-cloud-controller-manager"}}: field is immutable'}
  - kind: ClusterVersion
    metadata: {name: version}
    status:
      conditions:
        - {type: Failing, status: "True", lastTransitionTime: ago(45m), message: Cluster operator cloud-controller-manager is degraded}
first: ccm-downgrade-selector
culprit: cloud-controller-manager
proof: field is immutable
explains: [operator-degraded, cvo-waiting-on-operator]
