name: in a paste, the unbound claim explains the roll-out that quotes it
paste: |
  Failed to rollout the stack. Error: waiting for Prometheus object changes failed: pod prometheus-k8s-0 is pending: 0/3 nodes are available: 3 pod has unbound immediate PersistentVolumeClaims.
first: pvc-unbound
proof: unbound immediate PersistentVolumeClaims
explains: [monitoring-rollout-failed]
