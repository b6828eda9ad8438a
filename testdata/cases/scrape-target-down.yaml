tests:
  - name: both replicas are refused by a whole job of the platform
    objects:
      - &ready {kind: Pod, metadata: {name: dns-a, namespace: openshift-dns}, status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(3h)}]}}
    files: &both
      monitoring/prometheus/prometheus-k8s-0/active-targets.json: &refused |
        {"status": "success", "data": {"activeTargets": [
          {"discoveredLabels": {"__meta_kubernetes_pod_node_name": "worker-1"}, "labels": {"job": "dns", "namespace": "openshift-dns", "pod": "dns-a", "service": "dns"}, "scrapePool": "dns", "scrapeUrl": "https://dns-a/metrics", "lastError": "server returned HTTP status 403 Forbidden", "health": "down"}
        ], "droppedTargets": []}}
      monitoring/prometheus/prometheus-k8s-1/active-targets.json: *refused
    expect: warning
    says: [403 Forbidden, prometheus-k8s account]
  - name: one scrape alone may be a blip
    objects: [*ready]
    files:
      monitoring/prometheus/prometheus-k8s-0/active-targets.json: *refused
    expect: info
  - name: the alert confirms it
    objects: [*ready]
    files:
      monitoring/prometheus/prometheus-k8s-0/active-targets.json: *refused
      alerts.json: '{"status": "success", "data": {"alerts": [{"labels": {"alertname": "TargetDown", "job": "dns", "namespace": "openshift-dns"}, "state": "firing"}]}}'
    expect: warning
    cites: [TargetDown]
  - name: the other replica reaches it
    objects: [*ready]
    files:
      monitoring/prometheus/prometheus-k8s-0/active-targets.json: *refused
      monitoring/prometheus/prometheus-k8s-1/active-targets.json: |
        {"status": "success", "data": {"activeTargets": [
          {"discoveredLabels": {"__meta_kubernetes_pod_node_name": "worker-1"}, "labels": {"job": "dns", "namespace": "openshift-dns", "pod": "dns-a", "service": "dns"}, "scrapePool": "dns", "scrapeUrl": "https://dns-a/metrics", "lastError": "", "health": "up"}
        ], "droppedTargets": []}}
    expect: quiet
  - name: its pod has just started
    objects:
      - {kind: Pod, metadata: {name: dns-a, namespace: openshift-dns}, status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(1m)}]}}
    files: *both
    expect: quiet
  - name: an add-on's monitor has the wrong port
    files:
      monitoring/prometheus/prometheus-k8s-0/active-targets.json: &wrong |
        {"status": "success", "data": {"activeTargets": [
          {"discoveredLabels": {"__meta_kubernetes_pod_node_name": "worker-1"}, "labels": {"job": "widgets", "namespace": "openshift-widgets", "pod": "widgets-a", "service": "widgets"}, "scrapePool": "widgets", "scrapeUrl": "https://widgets-a/metrics", "lastError": "connect: connection refused", "health": "down"}
        ], "droppedTargets": []}}
      monitoring/prometheus/prometheus-k8s-1/active-targets.json: *wrong
    expect: info
  - name: nothing answers on one ready node
    objects:
      - {kind: Node, metadata: {name: worker-1}, status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}}
    files: &silent
      monitoring/prometheus/prometheus-k8s-0/active-targets.json: |
        {"status": "success", "data": {"activeTargets": [
          {"discoveredLabels": {"__meta_kubernetes_pod_node_name": "worker-1"}, "labels": {"job": "dns", "namespace": "openshift-dns", "pod": "dns-a", "service": "dns"}, "scrapePool": "dns", "scrapeUrl": "https://dns-a/metrics", "lastError": "context deadline exceeded", "health": "down"},
          {"discoveredLabels": {"__meta_kubernetes_pod_node_name": "worker-1"}, "labels": {"job": "kubelet", "namespace": "openshift-dns", "pod": "kubelet-a", "service": "kubelet"}, "scrapePool": "kubelet", "scrapeUrl": "https://kubelet-a/metrics", "lastError": "context deadline exceeded", "health": "down"},
          {"discoveredLabels": {"__meta_kubernetes_pod_node_name": "worker-1"}, "labels": {"job": "node-exporter", "namespace": "openshift-dns", "pod": "exporter-a", "service": "node-exporter"}, "scrapePool": "node-exporter", "scrapeUrl": "https://exporter-a/metrics", "lastError": "context deadline exceeded", "health": "down"},
          {"discoveredLabels": {"__meta_kubernetes_pod_node_name": "worker-2"}, "labels": {"job": "dns", "namespace": "openshift-dns", "pod": "dns-b", "service": "dns"}, "scrapePool": "dns", "scrapeUrl": "https://dns-b/metrics", "lastError": "", "health": "up"}
        ], "droppedTargets": []}}
    expect: warning
    subject: Node worker-1
    findings: 1
  - name: that node is down
    objects:
      - {kind: Node, metadata: {name: worker-1}, status: {conditions: [{type: Ready, status: Unknown, lastTransitionTime: ago(1h)}]}}
    files: *silent
    expect: quiet
