format: 1
id: routers-unschedulable
title: Router pods cannot be scheduled
severity: error
role: symptom
component: Networking / router
explanation: >-
  Routers run on workers, one to a node, and without them no route is served. They stay Pending when workers
  are missing or fewer than the replicas, or when the IngressController's placement fits no node. That is
  normal early in an install.
remedy: >-
  Add workers, or change `replicas` or `nodePlacement` with `oc -n openshift-ingress-operator edit
  ingresscontroller {{ controller ?? 'default' }}`.
risk: disruptive
references:
  - openshift/cluster-ingress-operator pkg/operator/controller/ingress/status.go
reads: IngressController
select:
  - messages: 'Some pods are not scheduled(?:: Pod "router-(?<controller>[\w-]+)-\w+-\w+" (?:cannot be|is not yet) scheduled)?'
    channels: statuses
    evidence:
      - label: a router has no node to run on
  - messages: Make sure you have sufficient worker nodes
    unless: Some pods are not scheduled
    channels: statuses
    evidence:
      - label: a router has no node to run on
finding:
  subject: IngressController {{ controller ?? 'default' }}
  title: Routers of IngressController {{ controller ?? 'default' }} cannot be scheduled
  grace: 10m
  breaks: [operator ingress, "Deployment openshift-ingress/router-{{ controller ?? 'default' }}"]
  suspects: capacity
tests:
  - name: a shard fits no node
    objects:
      - kind: ClusterOperator
        metadata: {name: ingress}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(1h)
              message: 'PodsScheduled=False (PodsNotScheduled: Some pods are not scheduled: Pod "router-internal-apps-5d8f7c9b4-b7x2k" cannot be scheduled: 0/3 nodes are available. Make sure you have sufficient worker nodes.)'
    expect: error
    findings: 1
    subject: IngressController internal-apps
  - name: the end of the message, pasted
    paste: '3 node(s) had untolerated taint. Make sure you have sufficient worker nodes.'
    expect: error
  - name: early in an install
    objects:
      - kind: ClusterOperator
        metadata: {name: ingress}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(4m)
              message: 'PodsScheduled=False (PodsNotScheduled: Some pods are not scheduled)'
    expect: info
  - name: the workers came
    objects:
      - kind: ClusterOperator
        metadata: {name: ingress}
        status:
          conditions:
            - type: Degraded
              status: 'False'
              lastTransitionTime: ago(1h)
              message: 'Some pods are not scheduled'
    expect: quiet
