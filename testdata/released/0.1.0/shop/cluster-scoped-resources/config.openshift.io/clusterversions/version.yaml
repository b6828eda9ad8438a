apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata: {name: version}
spec: {clusterID: 6b1f4c1e-77aa-4b0c-9d52-3e8f0a6c2d19}
status:
  desired: {version: 4.16.2}
  history:
  - {state: Completed, version: 4.16.2, startedTime: "2026-03-01T08:00:00Z", completionTime: "2026-03-01T09:00:00Z"}
