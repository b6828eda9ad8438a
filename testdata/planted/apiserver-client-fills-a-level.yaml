name: one account fills its priority level, and other clients are told to retry
version: 4.18.1
logs:
  - {container: shop/operator-0/manager, lines: ['failed to list pods: the server has received too many requests and has asked us to try again later'], repeat: 30}
files:
  namespaces/openshift-kube-apiserver/pods/kube-apiserver-master-7/kube-apiserver/kube-apiserver/api_priority_and_fairness/priority_levels: |
    PriorityLevelName, WaitingRequests, ExecutingRequests, DispatchedRequests, RejectedRequests
    workload-low,      300,             244,               90000,              4100
first: priority-level-saturated
culprit: workload-low
proof: workload-low
explains: [api-overloaded]
