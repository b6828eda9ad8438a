name: Prometheus waits for a volume that the cloud refuses
version: 4.18.1
objects:
  - kind: ClusterOperator
    metadata: {name: monitoring}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(30m)
          message: >-
            UpdatingPrometheus: waiting for Prometheus openshift-monitoring/k8s: expected 2 replicas, got 1 available replicas
  - {kind: PersistentVolumeClaim, metadata: {name: db-prometheus-k8s-0, namespace: openshift-monitoring}, spec: {storageClassName: fast}, status: {phase: Pending}}
  - kind: Pod
    metadata: {name: prometheus-k8s-0, namespace: openshift-monitoring, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: prometheus-k8s}]}
    spec: {volumes: [{name: db, persistentVolumeClaim: {claimName: db-prometheus-k8s-0}}]}
    status:
      phase: Pending
      conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, lastTransitionTime: ago(45m), message: '0/6 nodes are available: pod has unbound immediate PersistentVolumeClaims.'}]
events:
  - {about: PersistentVolumeClaim/openshift-monitoring/db-prometheus-k8s-0, reason: ProvisioningFailed, message: 'failed to provision volume with StorageClass "fast": rpc error: code = InvalidArgument desc = unknown disk type', count: 17, from: 45m}
first: provisioning-failed
culprit: db-prometheus-k8s-0
proof: unknown disk type
explains: [pvc-unbound, monitoring-rollout-failed, operator-degraded]
