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
  Read the cloud's error in `oc -n openshift-ingress describe service`. Grant the right that it names, raise the quota
  or tag the subnets, and the controller tries again by itself. Do not delete the Service, since a new load balancer
  gets another address.
risk: disruptive
references:
  - openshift/cluster-ingress-operator pkg/resources/status/status.go
  - k8s.io/cloud-provider/controllers/service/controller.go
reads: IngressController
select:
  - messages:
      - 'reporting SyncLoadBalancerFailed events like: .*'
      - 'Error syncing load balancer: .*'
      - The LoadBalancer service is pending
    channels: [statuses, events]
    namespaces: [openshift-ingress, openshift-ingress-operator]
    window: 10m
    recovered_by: Ensured load balancer
    # Any Service gets this event, and pasted text has no namespace to tell whose it is.
    when: channel != 'paste' || message.matches('(?i)router-|openshift-ingress|events like|service is pending')
    evidence:
      - label: the load balancer was not created
    finding:
      subject: the ingress load balancer
      title: The cloud does not provide the routers' load balancer
      variants:
        - when: size(object.status.loadBalancer.ingress) > 0
          title: The cloud does not update the routers' load balancer
          severity: warning
          breaks: []
        - when: cluster.platform in ['None', 'BareMetal', 'VSphere', 'Nutanix']
          title: Nothing provides the routers' load balancer on platform {{ cluster.platform }}
          remedy: >-
            This platform has no load balancers of its own. Give a controller such as MetalLB a free address for the
            Service in `oc -n openshift-ingress get services`, or publish the routers in another way.
          risk: disruptive
  - messages: 'The record failed to provision in some zones.*'
    channels: statuses
    evidence:
      - label: the wildcard record was not published
    finding:
      subject: the ingress DNS record
      title: The cloud does not accept the wildcard record for routes
      remedy: >-
        Read the cloud's error in `oc -n openshift-ingress-operator get dnsrecords -o yaml`. Grant the ingress
        operator the right that it names, or correct the zone with `oc edit dns.config.openshift.io cluster`.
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
  - name: a pasted event of an unknown service
    paste: 'Warning  SyncLoadBalancerFailed  service-controller  Error syncing load balancer: TooManyLoadBalancers'
    expect: quiet
  - name: a retry succeeded
    paste: |
      9m  Warning  SyncLoadBalancerFailed  service/router-default  Error syncing load balancer: failed to ensure load balancer: Throttling
      8m  Normal   EnsuredLoadBalancer     service/router-default  Ensured load balancer
    expect: recovered
  - name: the load balancer exists, but an update of it fails
    objects:
      - {kind: Service, metadata: {name: router-default, namespace: openshift-ingress}, spec: {type: LoadBalancer}, status: {loadBalancer: {ingress: [{ip: 192.0.2.9}]}}}
    events:
      - {about: Service/openshift-ingress/router-default, reason: SyncLoadBalancerFailed, message: 'Error syncing load balancer: AccessDenied', count: 20}
    expect: warning
    says: [does not update]
  - name: there is no cloud
    objects:
      - {kind: Infrastructure, metadata: {name: cluster}, status: {platform: BareMetal, platformStatus: {type: BareMetal}}}
      - kind: ClusterOperator
        metadata: {name: ingress}
        status: {conditions: [{type: Degraded, status: 'True', lastTransitionTime: ago(1h), message: 'LoadBalancerPending: The LoadBalancer service is pending'}]}
    expect: error
    says: [MetalLB]
    never_says: [quota]
