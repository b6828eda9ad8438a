name: the mirror lacks images of the new release
version: 4.18.1
updating_to: 4.18.3
objects:
  - {kind: Deployment, metadata: {name: portal, namespace: openshift-console}, spec: {replicas: 1}, status: {replicas: 1, readyReplicas: 0}}
  - kind: Pod
    metadata:
      name: portal-7d9f8b6c5d-x2k4q
      namespace: openshift-console
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: portal-7d9f8b6c5d}]
    spec: {nodeName: worker-7}
    status:
      phase: Pending
      conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
      containerStatuses:
        - name: main
          image: 'quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:a1'
          ready: false
          state:
            waiting:
              reason: ErrImagePull
              message: 'initializing source docker://quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:a1: (Mirrors also failed: [mirror.example.com:5000/ocp/release@sha256:a1: manifest unknown]): quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:a1: pinging container registry quay.io: Get "https://quay.io/v2/": dial tcp 192.0.2.9:443: i/o timeout'
  - kind: Pod
    metadata:
      name: querier-7d9f8b6c5d-x2k4q
      namespace: openshift-monitoring
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: querier-7d9f8b6c5d}]
    spec: {nodeName: worker-7}
    status:
      phase: Pending
      conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
      containerStatuses:
        - name: main
          image: 'quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:b2'
          ready: false
          state:
            waiting:
              reason: ErrImagePull
              message: 'initializing source docker://quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:b2: (Mirrors also failed: [mirror.example.com:5000/ocp/release@sha256:b2: manifest unknown]): quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:b2: pinging container registry quay.io: Get "https://quay.io/v2/": dial tcp 192.0.2.9:443: i/o timeout'
  - kind: ClusterOperator
    metadata: {name: console}
    status:
      conditions:
        - type: Available
          status: 'False'
          lastTransitionTime: ago(30m)
          message: 'DeploymentAvailable: 0 replicas available for console deployment'
  - kind: ClusterVersion
    metadata: {name: version}
    status:
      conditions:
        - type: Failing
          status: 'True'
          lastTransitionTime: ago(20m)
          reason: ClusterOperatorDegraded
          message: Cluster operator console is degraded
first: mirror-failed
culprit: quay.io
proof: Mirrors also failed
explains: [workload-stuck, operator-unavailable, cvo-waiting-on-operator]
