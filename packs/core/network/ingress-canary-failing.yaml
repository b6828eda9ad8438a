format: 1
id: ingress-canary-failing
title: Routes cannot be reached through the default router
severity: error
role: symptom
component: Networking / router
explanation: >-
  The ingress operator fetches a canary route each minute by its public name, and has failed five times
  running. The path is DNS, the load balancer, a router and the pod network, so logins and the console fail
  too. A router roll-out can interrupt it briefly.
remedy: >-
  Follow the path: resolve a name under `*.apps`, check that the balancer sends ports 80 and 443 to the nodes
  in `oc -n openshift-ingress get pods -o wide`, and read the exact error in `oc -n openshift-ingress-operator
  logs deployment/ingress-operator -c ingress-operator`.
risk: read-only
references:
  - openshift/cluster-ingress-operator pkg/operator/controller/canary/controller.go
reads: IngressController
select:
  - messages:
      - Canary route checks for the default ingress controller are failing
      - CanaryChecksRepetitiveFailures
    channels: statuses
    evidence:
      - label: the canary route does not answer
finding:
  subject: IngressController default
  title: Routes cannot be reached through the default router
  grace: 5m
  breaks: operator ingress
  suspects: [Deployment openshift-ingress/router-default, Route openshift-ingress-canary/canary]
  variants:
    - when: get('ClusterOperator', 'dns').condition('Available').status == 'False'
      suspects: operator dns
tests:
  - name: the operator is degraded
    objects:
      - kind: ClusterOperator
        metadata: {name: ingress}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(1h)
              message: 'CanaryChecksSucceeding=False (CanaryChecksRepetitiveFailures: Canary route checks for the default ingress controller are failing)'
    expect: error
    findings: 1
  - name: a router roll-out
    objects:
      - kind: ClusterOperator
        metadata: {name: ingress}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(1m)
              message: 'CanaryChecksSucceeding=False (CanaryChecksRepetitiveFailures)'
    expect: info
  - name: the checks pass again
    objects:
      - kind: ClusterOperator
        metadata: {name: ingress}
        status:
          conditions:
            - type: Degraded
              status: 'False'
              lastTransitionTime: ago(1h)
              message: 'CanaryChecksRepetitiveFailures'
    expect: quiet
