name: an add-on's constraint takes over the OAuth server's pods in an update
version: 4.18.0
updating_to: 4.18.5
objects:
  - kind: Pod
    metadata:
      namespace: openshift-authentication
      name: oauth-openshift-7d9c5b6f4-bbbbb
      creationTimestamp: ago(50m)
      annotations: {openshift.io/scc: vendor-agent}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: oauth-openshift-7d9c5b6f4}]
    status:
      phase: Pending
      containerStatuses:
        - {name: oauth-openshift, ready: false, state: {waiting: {reason: CreateContainerConfigError, message: container has runAsNonRoot and image will run as root}}}
  - kind: ClusterOperator
    metadata: {name: authentication}
    status:
      conditions:
        - type: Degraded
          status: "True"
          reason: OAuthServerDeployment_UnavailablePod
          lastTransitionTime: ago(45m)
          message: 'OAuthServerDeploymentDegraded: 1 of 3 requested instances are unavailable for oauth-openshift.openshift-authentication (container is waiting in pending oauth-openshift-7d9c5b6f4-bbbbb pod)'
  - kind: ClusterVersion
    metadata: {name: version}
    status:
      conditions:
        - {type: Failing, status: "True", reason: ClusterOperatorDegraded, lastTransitionTime: ago(20m), message: Cluster operator authentication is degraded}
first: scc-hijacks-platform-pod
culprit: oauth-openshift
proof: openshift.io/scc
explains: [operator-degraded, cvo-waiting-on-operator]
