name: a full database fails every write
version: 4.18.1
objects:
  - kind: ClusterOperator
    metadata: {name: kube-controller-manager}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(20m)
          message: >-
            ConfigObservationDegraded: etcdserver: mvcc: database space exceeded
files:
  etcd_info/alarm_list.json: '{"alarms":[{"memberID":161,"alarm":1}]}'
  monitoring/prometheus/rules.json: '{"data":{"groups":[{"rules":[{"alerts":[{"state":"firing","labels":{"alertname":"etcdDatabaseQuotaLowSpace","severity":"critical"}}]}]}]}}'
first: etcd-quota-exceeded
culprit: etcd
proof: database space exceeded
explains: [operator-degraded, alert-firing]
