tests:
  - name: a critical alert on a node, in the rules file
    files:
      monitoring/prometheus/rules.json: |
        {"data":{"groups":[{"rules":[{"alerts":[{"state":"firing",
          "labels":{"alertname":"NodeRAIDDegraded","severity":"critical","job":"node-exporter","instance":"worker-1","namespace":"openshift-monitoring","pod":"node-exporter-x2x4z"},
          "annotations":{"description":"RAID array md0 is degraded.","runbook_url":"https://example.com/raid"}}]}]}]}}
    expect: warning
    subject: Alert NodeRAIDDegraded for Node worker-1
    says: [md0 is degraded, example.com/raid]
  - name: an outage, in the file of 4.8
    files:
      monitoring/alerts.json: '{"data":{"groups":[{"rules":[{"alerts":[{"state":"firing","labels":{"alertname":"etcdNoLeader","severity":"critical"}}]}]}]}}'
    expect: error
    subject: Alert etcdNoLeader for ClusterOperator etcd
  - name: warnings on users' pods are one line
    files:
      monitoring/alerts.json: |
        {"data":{"groups":[{"rules":[{"alerts":[
          {"state":"firing","labels":{"alertname":"KubePodNotReady","severity":"warning","namespace":"shop","pod":"web"}},
          {"state":"firing","labels":{"alertname":"KubePodNotReady","severity":"warning","namespace":"blog","pod":"db"}}]}]}]}}
    expect: info
    findings: 1
    says: [2 instances]
  - name: Insights has a forewarning, and a silenced alert
    files:
      config/alerts.json: |
        [{"labels":{"alertname":"NodeClockNotSynchronising","severity":"warning","node":"worker-1"},"status":{"state":"active"}},
         {"labels":{"alertname":"HAProxyDown","severity":"critical"},"status":{"state":"suppressed"}}]
    expect: warning
    findings: 1
  - name: pending, always on, and informational
    files:
      monitoring/prometheus/rules.json: |
        {"data":{"groups":[{"rules":[{"alerts":[
          {"state":"pending","labels":{"alertname":"etcdNoLeader","severity":"critical"}},
          {"state":"firing","labels":{"alertname":"Watchdog","severity":"none"}},
          {"state":"firing","labels":{"alertname":"AlertmanagerReceiversNotConfigured","severity":"warning"}},
          {"state":"firing","labels":{"alertname":"CPUThrottlingHigh","severity":"info"}}]}]}]}}
    expect: quiet
  - name: no alerts file
    version: 4.14.3
    expect: not-collected
  - name: only the alerts tell of a failing operator's pod
    files:
      saved-alerts.json: |
        {"status": "success", "data": {"alerts": [
          {"state": "firing", "activeAt": "ago(1h)", "labels": {"alertname": "KubePodNotScheduled", "severity": "warning", "namespace": "openshift-console", "pod": "console-0"}},
          {"state": "firing", "activeAt": "ago(50m)", "labels": {"alertname": "ClusterOperatorDegraded", "severity": "warning", "name": "console"}}]}}
    expect: warning
    says: [console-0]
