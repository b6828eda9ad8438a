format: 1
id: ingress-cloud-resources-failed
title: The cloud does not provide ingress with its load balancer or DNS record
severity: error
layer: infrastructure
component: Networking / router
explanation: >-
  Routes need a cloud load balancer and a wildcard record that points to it. Without either, logins and the
  console fail. The usual causes are missing rights, a quota, and subnets without the cluster's tags. Both
  take a few minutes at install.
remedy: >-
  Read the cloud's error in `oc -n openshift-ingress describe service`, and fix the rights, the quota or the
  subnet tags that it names.
risk: disruptive
references:
  - openshift/cluster-ingress-operator pkg/resources/status/status.go
reads: IngressController
select:
  - messages:
      - 'reporting SyncLoadBalancerFailed events like: .*'
      - 'Error syncing load balancer: .*'
      - The LoadBalancer service is pending
    channels: [statuses, events]
    namespaces: [openshift-ingress, openshift-ingress-operator]
    window: 10m
    evidence:
      - label: the load balancer was not created
    finding:
      subject: the ingress load balancer
      title: The cloud does not provide the routers' load balancer
  - messages: 'The record failed to provision in some zones.*'
    channels: statuses
    evidence:
      - label: the wildcard record was not published
    finding:
      subject: the ingress DNS record
      title: The cloud does not accept the wildcard record for routes
      remedy: Read the cloud's error in `oc -n openshift-ingress-operator get dnsrecords -o yaml`, and fix the rights or the zone that it names.
      risk: disruptive
finding:
  grace: 10m
  breaks: [operator ingress, IngressController openshift-ingress-operator/default]
  suspects: [operator cloud-credential, operator cloud-controller-manager]
tests:
  - name: the quota is used up
    objects:
      - kind: ClusterOperator
        metadata: {name: ingress}
        status:
          conditions:
            - type: Available
              status: 'False'
              lastTransitionTime: ago(1h)
              message: 'LoadBalancerReady=False (SyncLoadBalancerFailed: The service-controller component is reporting SyncLoadBalancerFailed events like: Error syncing load balancer: failed to ensure load balancer: TooManyLoadBalancers)'
    expect: error
    findings: 1
    cites: [TooManyLoadBalancers]
  - name: the zone refuses the record
    paste: 'DNSReady=False (FailedZones: The record failed to provision in some zones: [{Z1 map[]}])'
    expect: error
  - name: the first minutes
    objects:
      - kind: ClusterOperator
        metadata: {name: ingress}
        status:
          conditions:
            - type: Available
              status: 'False'
              lastTransitionTime: ago(3m)
              message: 'LoadBalancerReady=False (LoadBalancerPending: The LoadBalancer service is pending)'
    expect: info
  - name: a user's own service
    events:
      - {about: Service/shop/web, reason: SyncLoadBalancerFailed, message: 'Error syncing load balancer: quota', count: 20}
      - {about: Service/openshift-ingress/router-default, reason: EnsuredLoadBalancer, type: Normal, message: Ensured load balancer}
    expect: quiet
