format: 1
id: metrics-api-down
title: Autoscalers cannot reach the metrics API
severity: warning
role: symptom
component: Monitoring
reads: HorizontalPodAutoscaler
explanation: >-
  Nothing serves `metrics.k8s.io`, so autoscalers stand still and `oc adm top` fails.
  An autoscaler that only lacks samples for new pods is harmless.
remedy: >-
  `oc get apiservice v1beta1.metrics.k8s.io -o yaml` names the Service behind the API, and says why it is not
  available. See why that Service's pods are not ready. The platform's own are metrics-server or prometheus-adapter,
  in `oc -n openshift-monitoring get pods`.
risk: read-only
references:
  - k8s.io/kubernetes/pkg/controller/podautoscaler/metrics/client.go
select:
  - messages:
      - 'unable to fetch metrics from resource metrics API: the server (?:is currently unable to handle the request|could not find the requested resource)'
      - 'the server is currently unable to handle the request \(get (?:nodes|pods)\.metrics\.k8s\.io\)'
      - 'error: Metrics API not available'
    channels: [events, statuses]
    span: 5m
    evidence:
      - label: the metrics API does not answer
  - objects: APIService
    each: conditions
    when: item.type == 'Available' && item.status == 'False' && name == 'v1beta1.metrics.k8s.io'
    evidence:
      - {field: item.status, label: the metrics API is not available}
finding:
  subject: API group metrics.k8s.io
  title: The metrics API does not answer, so nothing autoscales
  grace: 5m
  suspects: api-group metrics.k8s.io
tests:
  - name: an autoscaler gets no answer
    events:
      - about: HorizontalPodAutoscaler/shop/web
        reason: FailedGetResourceMetric
        message: 'unable to get metrics for resource cpu: unable to fetch metrics from resource metrics API: the server is currently unable to handle the request (get pods.metrics.k8s.io)'
        count: 80
    expect: warning
    findings: 1
  - name: oc adm top
    paste: 'Error from server (ServiceUnavailable): the server is currently unable to handle the request (get nodes.metrics.k8s.io)'
    expect: warning
  - name: new pods have no samples yet
    events:
      - {about: HorizontalPodAutoscaler/shop/web, reason: FailedGetResourceMetric, message: 'unable to get metrics for resource cpu: no metrics returned from resource metrics API', count: 80}
    expect: quiet
  - name: a row of oc get apiservices
    paste: |
      v1beta1.metrics.k8s.io   openshift-monitoring/metrics-server   False (MissingEndpoints)   9h
    expect: warning
  - name: its APIService is unavailable
    objects:
      - apiVersion: apiregistration.k8s.io/v1
        kind: APIService
        metadata: {name: v1beta1.metrics.k8s.io}
        status: {conditions: [{type: Available, status: "False", reason: MissingEndpoints}]}
    expect: warning
  - name: oc adm top finds no such API
    paste: 'error: Metrics API not available'
    expect: warning
