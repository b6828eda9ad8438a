format: 1
id: metallb-allocation-failed
title: MetalLB cannot give a Service an address
severity: error
explanation: >-
  No pool that the Service may use has a free address, or the address or pool that it asks for does not exist or is
  taken. Its external address stays pending.
remedy: >-
  Compare the Service's annotations and loadBalancerIP with `oc get ipaddresspools -A -o yaml`. Add a range that is
  free on your network, or correct the request. A pool with autoAssign false serves only Services that name it.
risk: disruptive
references:
  - metallb/metallb controller/service.go
  - metallb/metallb internal/allocator/allocator.go

select:
  - messages: 'Failed to allocate IP for "(?P<home>[^/"]+)/(?P<service>[^"]+)": (?P<why>.*)'
    channels: events
    keyed_by: [home, service]
    count: 1
    let:
      target: get('Service', home, service)
    evidence: &evidence
      - label: the Service gets no address
  # Events expire, and the log does not name the Service. It can be told when only one is waiting.
  - messages: '"error":"(?P<why>.*?)","level":"error","msg":"IP allocation failed"'
    channels: logs
    containers: controller
    keyed_by: []
    count: 1
    let:
      waiting: objects('Service').filter(it, it.spec.type == 'LoadBalancer' && size(it.status.loadBalancer.ingress) == 0)
      target: "size(waiting) == 1 ? waiting[0] : null"
      home: target.metadata.namespace
      service: target.metadata.name
    evidence: *evidence

finding:
  refines: true
  subject: Service {{ home }}/{{ service }}
  title: "MetalLB has no address for the load balancer of {{ service ?? 'a Service' }}: {{ gist(why) }}"
  breaks: Service {{ home }}/{{ service }}
  variants:
    # The controller says it once, and again only when something changes.
    - when: size(target.status.loadBalancer.ingress) > 0 || (service != '' && isAbsent('Service', home, service))
      state: recovered
    - when: target.spec.type == 'LoadBalancer'
      state: active
      severity: error
    - when: why.matches('sharing key|already in use|backend key')
      remedy: >-
        Another Service has that address. Ask for a different one, or give both the same allow-shared-ip annotation,
        different ports, and the same externalTrafficPolicy.
      risk: disruptive

tests:
  - name: the pool ran out an hour ago
    objects:
      - {kind: Service, metadata: {namespace: shop, name: web}, spec: {type: LoadBalancer}}
    events: &full
      - {about: Service/shop/web, reason: AllocationFailed, from: 1h, until: 1h, message: 'Failed to allocate IP for "shop/web": no available IPs'}
    expect: error
    subject: Service shop/web
  - name: only the log is left
    objects:
      - {kind: Service, metadata: {namespace: shop, name: web}, spec: {type: LoadBalancer}}
    logs:
      - {container: metallb-system/controller-0/controller, from: 5h, lines: ['{"error":"unknown pool \"lan\"","level":"error","msg":"IP allocation failed","op":"allocateIPs"}']}
    expect: error
    subject: Service shop/web
  - name: the pool was enlarged
    objects:
      - {kind: Service, metadata: {namespace: shop, name: web}, spec: {type: LoadBalancer}, status: {loadBalancer: {ingress: [{ip: 192.0.2.10}]}}}
    events: *full
    expect: recovered
