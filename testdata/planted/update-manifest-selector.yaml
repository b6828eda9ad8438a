name: an update stops at a manifest whose selector changed
version: 4.15.3
updating_to: 4.16.4
objects:
  - kind: ClusterVersion
    metadata: {name: version}
    status:
      conditions:
        - {type: Failing, status: "True", reason: UpdatePayloadResourceInvalid, lastTransitionTime: ago(50m), message: 'Could not update deployment "openshift-widgets/widget-operator" (410 of 870): the object is invalid, possibly due to local cluster configuration'}
logs:
  - container: openshift-cluster-version/cluster-version-operator-7c9d8f6b5-q2w4x/cluster-version-operator
    lines: ['E0615 11:00:00.000000 1 task.go:117] error running apply for deployment "openshift-widgets/widget-operator" (410 of 870): Deployment.apps "widget-operator" is invalid: spec.selector: Invalid value: {"matchLabels":{"app":"widget"}}: field is immutable']
    repeat: 30
first: immutable-selector
culprit: widget-operator
proof: field is immutable
explains: [manifest-apply-rejected, cluster-version-failing]
