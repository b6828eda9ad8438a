name: a typo in the monitoring configuration, beside an unrelated critical alert
version: 4.18.1
objects:
  - kind: ClusterOperator
    metadata: {name: monitoring}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(40m)
          message: >-
            failed to parse data at key "config.yaml": error unmarshaling JSON: unknown field "grafana"
files:
  monitoring/prometheus/rules.json: |
    {"data":{"groups":[{"rules":[{"alerts":[
      {"state":"firing","labels":{"alertname":"ClusterOperatorDegraded","severity":"warning","name":"monitoring","namespace":"openshift-cluster-version","pod":"cluster-version-operator-1"}},
      {"state":"firing","labels":{"alertname":"NodeRAIDDegraded","severity":"critical","job":"node-exporter","instance":"worker-1"}}]}]}]}}
first: monitoring-config-invalid
culprit: monitoring
proof: unknown field
explains: [operator-degraded, alert-firing]
apart: [alert-firing]
