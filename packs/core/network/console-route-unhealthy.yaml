format: 1
id: console-route-unhealthy
title: The console does not answer on its route
severity: error
role: symptom
layer: applications
component: Management Console
explanation: >-
  The console operator fetches the console through its public route. A failure is nearly always one of
  ingress, DNS or OAuth, or of the console's own pods. It passes by itself during a roll-out.
remedy: >-
  Start with any of `oc get clusteroperators ingress dns authentication` that is failing. If they are well, look at
  `oc -n openshift-console get pods`, and check that the load balancer for `*.apps` leads to the routers.
risk: read-only
references:
  - openshift/console-operator pkg/console/controllers/healthcheck/controller.go
select:
  - messages:
      - 'failed to GET route \(.*'
      - 'route not yet available, .*'
      - console(?:-custom)? route is not admitted
    channels: statuses
    evidence:
      - label: the operator's own request fails
finding:
  subject: Route openshift-console/console
  title: The console does not answer on its route
  grace: 5m
  breaks: operator console
  suspects: [operator ingress, Deployment openshift-console/console]
  variants:
    - when: get('ClusterOperator', 'authentication').condition('Available').status == 'False'
      suspects: [operator ingress, operator authentication, Deployment openshift-console/console]
tests:
  - name: the request times out
    objects:
      - kind: ClusterOperator
        metadata: {name: console}
        status:
          conditions:
            - type: Available
              status: 'False'
              lastTransitionTime: ago(1h)
              message: 'RouteHealthAvailable: failed to GET route (https://console-openshift-console.apps.demo.example.com): context deadline exceeded'
    expect: error
  - name: the router has no backend
    paste: "RouteHealthDegraded: route not yet available, https://console-openshift-console.apps.demo.example.com returns '503 Service Unavailable'"
    expect: error
  - name: no router has admitted it
    paste: 'RouteHealthAvailable: console route is not admitted'
    expect: error
  - name: it answers again
    objects:
      - kind: ClusterOperator
        metadata: {name: console}
        status:
          conditions:
            - type: Degraded
              status: 'False'
              lastTransitionTime: ago(1h)
              message: 'RouteHealthDegraded: route not yet available, it returns 503'
    expect: quiet
  - name: no router has admitted its custom route
    paste: 'RouteHealthAvailable: console-custom route is not admitted'
    expect: error
