tests:
  - name: one account fills the queues
    files:
      namespaces/openshift-kube-apiserver/pods/kube-apiserver-master-0/kube-apiserver/kube-apiserver/api_priority_and_fairness/priority_levels: |
        PriorityLevelName, ActiveQueues, WaitingRequests, ExecutingRequests, DispatchedRequests, RejectedRequests
        workload-low,      6,            24, 244, 90000, 4100
      namespaces/openshift-kube-apiserver/pods/kube-apiserver-master-0/kube-apiserver/kube-apiserver/api_priority_and_fairness/requests: |
        PriorityLevelName, FlowSchemaName, QueueIndex, RequestIndexInQueue, FlowDistingsher
        workload-low, service-accounts, 7, -1, system:serviceaccount:shop:busy
        workload-low, service-accounts, 7, 0, system:serviceaccount:shop:crawler
        workload-low, service-accounts, 7, 1, system:serviceaccount:shop:crawler
        workload-low, service-accounts, 7, 2, system:serviceaccount:shop:crawler
        workload-low, service-accounts, 7, 3, system:serviceaccount:shop:crawler
        workload-low, service-accounts, 7, 4, system:serviceaccount:shop:crawler
        workload-low, service-accounts, 7, 5, system:serviceaccount:shop:crawler
        workload-low, service-accounts, 7, 6, system:serviceaccount:shop:crawler
        workload-low, service-accounts, 7, 7, system:serviceaccount:shop:crawler
        workload-low, service-accounts, 7, 8, system:serviceaccount:shop:crawler
        workload-low, service-accounts, 7, 9, system:serviceaccount:shop:crawler
        workload-low, service-accounts, 7, 0, system:serviceaccount:shop:web
    expect: warning
    says: ['most of them from system:serviceaccount:shop:crawler', oc get flowschema service-accounts]
  - name: two servers of an early release queue
    files:
      namespaces/openshift-kube-apiserver/pods/kube-apiserver-master-0/kube-apiserver/kube-apiserver/api_priority_and_fairness/priority_levels: |
        PriorityLevelName, ActiveQueues, IsIdle, IsQuiescing, WaitingRequests, ExecutingRequests
        exempt,            <none>,       <none>, <none>,      <none>,          <none>
        workload-high,     40,           false,  false,       310,             98
      namespaces/openshift-kube-apiserver/pods/kube-apiserver-master-1/kube-apiserver/kube-apiserver/api_priority_and_fairness/priority_levels: |
        PriorityLevelName, ActiveQueues, IsIdle, IsQuiescing, WaitingRequests, ExecutingRequests
        exempt,            <none>,       <none>, <none>,      <none>,          <none>
        workload-high,     40,           false,  false,       310,             98
    expect: warning
    says: [620 requests wait in priority level workload-high, Check etcd first]
  - name: one server queues for a moment
    files:
      namespaces/openshift-kube-apiserver/pods/kube-apiserver-master-0/kube-apiserver/kube-apiserver/api_priority_and_fairness/priority_levels: |
        PriorityLevelName, ActiveQueues, WaitingRequests, ExecutingRequests, DispatchedRequests, RejectedRequests
        workload-low,      6,            24, 244, 90000, 0
    expect: info
  - name: it rejected many at some time
    files:
      namespaces/openshift-kube-apiserver/pods/kube-apiserver-master-0/kube-apiserver/kube-apiserver/api_priority_and_fairness/priority_levels: |
        PriorityLevelName, ActiveQueues, WaitingRequests, ExecutingRequests, DispatchedRequests, RejectedRequests
        workload-low,      6,            0, 244, 90000, 4100
    expect: info
  - name: it rejected a few as it started
    files:
      namespaces/openshift-kube-apiserver/pods/kube-apiserver-master-0/kube-apiserver/kube-apiserver/api_priority_and_fairness/priority_levels: |
        PriorityLevelName, ActiveQueues, WaitingRequests, ExecutingRequests, DispatchedRequests, RejectedRequests
        workload-low,      6,            3, 244, 900000, 350
    expect: quiet
