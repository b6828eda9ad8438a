format: 1
id: load-balancer-pending
title: A LoadBalancer Service gets no address
severity: error
layer: infrastructure
explanation: >-
  Nothing outside the cluster can reach the Service by a load balancer. It is an error when the provider
  says why, such as a quota, missing rights, or no free address. Without a word from any provider it is
  a warning: on bare metal, vSphere and the like, nothing hands out addresses unless it is installed.
  Some minutes are normal, and a Service with external IPs needs no address.
remedy: >-
  Fix the quota, the rights, the subnet or the annotation that the error names. `oc -n {{ namespace }} describe service {{ name }}`
  shows whether it still repeats.
risk: disruptive
references:
  - k8s.io/cloud-provider/controllers/service/controller.go
reads: Service
select:
  - messages: 'Error syncing load balancer: (?:failed to ensure load balancer: )?(?P<error>.+)'
    channels: events
    keyed_by: []
    count: 1
    window: 30m
    recovered_by: Ensured load balancer
    # The routers' own has a check that knows what it takes down.
    when: >-
      channel == 'paste' ? !message.matches('(?i)router-|openshift-ingress|events like|service is pending')
      : channel == 'events' && namespace != 'openshift-ingress' && size(object.status.loadBalancer.ingress) == 0
    evidence:
      - {capture: error, label: the provider refuses}
      - {field: object.status.loadBalancer, label: it has no address}
    finding:
      title: "{{ channel == 'paste' ? 'A Service' : origin }} gets no load balancer: {{ gist(error) }}"
      variants:
        - when: channel == 'paste' || object.spec.type == 'LoadBalancer'
          severity: error
  - objects: Service
    when: >-
      object.spec.type == 'LoadBalancer' && has(object.status.loadBalancer) && size(object.status.loadBalancer.ingress) == 0
      && size(object.spec.externalIPs) == 0 && !has(object.metadata.deletionTimestamp) && namespace != 'openshift-ingress'
      && !(age(object.metadata.creationTimestamp) < duration('10m'))
    evidence:
      - {field: object.status.loadBalancer, label: it has no address}
      - {field: object.spec.type, label: it asks for one}
    finding:
      title: Service {{ namespace }}/{{ name }} has never got a load balancer's address
      severity: warning
      role: symptom
      since: object.metadata.creationTimestamp
      suspects: [object, operator cloud-controller-manager]
      remedy: >-
        Check that a controller provides load balancers here{{ has(object.spec.loadBalancerClass) ? ' for class ' + object.spec.loadBalancerClass : '' }}: the cloud's, or one
        such as MetalLB with an address pool. Otherwise expose the Service by a route or a node port.
      risk: disruptive
finding:
  grace: 10m
  concerns: object

tests:
  - name: the cloud's limit is reached
    objects:
      - {kind: Service, metadata: {name: web, namespace: shop, creationTimestamp: ago(2h)}, spec: {type: LoadBalancer}, status: {loadBalancer: {}}}
    events:
      - &refused {about: Service/shop/web, reason: SyncLoadBalancerFailed, count: 13, message: 'Error syncing load balancer: failed to ensure load balancer: TooManyLoadBalancers: Exceeded quota of account'}
    expect: error
    findings: 1
    says: [Exceeded quota]
  - name: nothing provides one
    objects:
      - {kind: Service, metadata: {name: web, namespace: shop, creationTimestamp: ago(2h)}, spec: {type: LoadBalancer, loadBalancerClass: example.com/lb}, status: {loadBalancer: {}}}
    expect: warning
    says: [for class example.com/lb]
  - name: it got one after some errors
    objects:
      - {kind: Service, metadata: {name: web, namespace: shop, creationTimestamp: ago(2h)}, spec: {type: LoadBalancer}, status: {loadBalancer: {ingress: [{ip: 192.0.2.7}]}}}
    events: [*refused]
    expect: quiet
  - name: it is new, or has external addresses
    objects:
      - {kind: Service, metadata: {name: web, namespace: shop, creationTimestamp: ago(2m)}, spec: {type: LoadBalancer}, status: {loadBalancer: {}}}
      - {kind: Service, metadata: {name: api, namespace: shop, creationTimestamp: ago(2h)}, spec: {type: LoadBalancer, externalIPs: [192.0.2.8]}, status: {loadBalancer: {}}}
      - {kind: Service, metadata: {name: old, namespace: shop, creationTimestamp: ago(2h), deletionTimestamp: ago(1m)}, spec: {type: LoadBalancer}, status: {loadBalancer: {}}}
    expect: quiet
  - name: a pasted event
    paste: 'Warning  SyncLoadBalancerFailed  service-controller  Error syncing load balancer: TooManyLoadBalancers'
    expect: error
    says: [A Service gets no load balancer]
