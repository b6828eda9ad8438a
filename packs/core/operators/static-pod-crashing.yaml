format: 1
id: static-pod-crashing
title: A control-plane static pod is crashing
severity: error
role: symptom
explanation: >-
  The operator sees a container of its static pod terminated or backing off, so that replica is lost.
  The container's last log lines hold the cause, and when the pod was collected, crash-loop cites
  them. A short-lived report during a revision roll-out is harmless.
remedy: >-
  Read the container's last lines. Find the namespace with `oc get pods -A --field-selector metadata.name={{ pod }}`,
  then run `oc logs {{ pod }} -c {{ crashed }} --previous` there.
risk: read-only
references:
  - openshift/library-go pkg/operator/condition/condition.go
  - openshift/library-go pkg/operator/staticpod/controller/staticpodstate/staticpodstate_controller.go

select:
  - messages:
      - 'pod/(?P<pod>\S+) container "(?P<crashed>[^"]+)" is (?:terminated: "?(?:Error|OOMKilled)|waiting: "?CrashLoopBackOff).*'
      - 'pods/(?P<pod>\S+) container="(?P<crashed>[^"]+)" is (?:terminated: "Error"|waiting: "CrashLoopBackOff")'
    channels: statuses
    # The operator's own resource says it at once, without the ClusterOperator's inertia.
    when: kind == 'ClusterOperator' || kind == ''
    evidence:
      - {label: the operator sees it crash}

finding:
  subject: static pod {{ pod }}
  title: Container {{ crashed }} of static pod {{ pod }} is crashing
  grace: 3m

tests:
  - name: backing off
    objects:
      - kind: ClusterOperator
        metadata: {name: kube-controller-manager}
        status:
          conditions:
            - type: Degraded
              status: "True"
              lastTransitionTime: ago(20m)
              message: &crashing 'StaticPodsDegraded: pod/kube-controller-manager-master-0 container "cluster-policy-controller" is waiting: CrashLoopBackOff: back-off 5m0s'
    expect: error
    says: [cluster-policy-controller]
  - name: the wording of early releases
    paste: 'StaticPodsDegraded: nodes/m-0 pods/kube-apiserver-m-0 container="kube-apiserver-4" is terminated: "Error" - "exit"'
    expect: error
  - name: a moment in a roll-out
    objects:
      - {kind: ClusterOperator, metadata: {name: kube-controller-manager}, status: {conditions: [{type: Degraded, status: "False", message: *crashing}]}}
    expect: quiet
  - name: it ran out of memory
    paste: |
      StaticPodsDegraded: pod/kube-apiserver-master-1 container "kube-apiserver" is terminated: OOMKilled: 
    expect: error
