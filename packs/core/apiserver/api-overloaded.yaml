format: 1
id: api-overloaded
title: The API server sheds or times out requests
severity: error
role: symptom
layer: api-server
component: kube-apiserver
explanation: >-
  Clients keep being told to retry later, or get no answer in time. Controllers slow down and lose
  their leases. The usual cause is a slow etcd, then a client that floods the API, then small
  control plane nodes. Isolated entries are normal.
remedy: >-
  Check etcd first. Then look for rejected flows with
  `oc get --raw /debug/api_priority_and_fairness/dump_priority_levels`, for the busiest APIs with
  `oc get apirequestcounts`, and for load with `oc adm top nodes -l node-role.kubernetes.io/master`.
risk: read-only
references:
  - k8s.io/apiserver/pkg/server/filters/priority-and-fairness.go
  - k8s.io/apimachinery/pkg/api/errors/errors.go
  - k8s.io/apiserver/pkg/server/filters/timeout.go
  - k8s.io/apiserver/pkg/endpoints/handlers/finisher/finisher.go
  - openshift/runbooks alerts/cluster-kube-apiserver-operator/KubeAPIErrorBudgetBurn.md
select:
  - messages:
      - 'Too many requests, please try again later'
      - 'the server has received too many requests and has asked us to try again later'
      - 'the server was unable to return a response in the time allotted'
      # With `context canceled` in place of the deadline, it was the client that left.
      - 'Timeout: request did not complete within (?:the allotted timeout|requested timeout (?:- context deadline exceeded|\d))'
    count: 10
    span: 3m
    # Other kinds keep an old error in their status for good.
    when: channel != 'statuses' || kind in ['ClusterOperator', 'ClusterVersion', 'Pod']
    evidence:
      - label: the API server does not serve the request
finding:
  subject: kube-apiserver
  title: The API server is too slow or too busy to serve its clients
  suspects: [operator etcd, operator kube-apiserver, api-capacity]
tests:
  - name: a client is throttled without pause
    logs:
      - {container: shop/operator-0/manager, lines: ['failed to list pods: the server has received too many requests and has asked us to try again later'], repeat: 30}
    expect: warning
  - name: the server's own words
    paste: 'Error from server (TooManyRequests): Too many requests, please try again later.'
    expect: error
  - name: an operator is degraded by timeouts
    objects:
      - {kind: ClusterOperator, metadata: {name: dns}, status: {conditions: [{type: Degraded, status: "True", message: &late 'the server was unable to return a response in the time allotted, but may still be processing the request (get configmaps)'}]}}
    expect: error
  - name: isolated timeouts
    logs:
      - {container: shop/operator-0/manager, lines: [*late], repeat: 4}
    expect: quiet
  - name: the server's own words for a timeout
    paste: |
      Error from server (Timeout): Timeout: request did not complete within requested timeout - context deadline exceeded
    expect: error
  - name: the client left
    paste: |
      E0301 10:00:00.000000 1 sync.go:71] Timeout: request did not complete within requested timeout - context canceled
    expect: quiet
