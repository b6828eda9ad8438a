tests:
  - name: a load balancer never gets its address
    objects: [{kind: Service, metadata: {namespace: shop, name: web}, spec: {type: LoadBalancer}, status: {loadBalancer: {}}}]
    events: [&event {about: Service/shop/web, reason: AllocationFailed, count: 30, message: no available IPs}]
    expect: error
    says: ["keeps reporting AllocationFailed: no available IPs"]
  - name: its status cannot tell
    objects: [&plain {kind: Service, metadata: {namespace: shop, name: web}}]
    events: [*event]
    expect: warning
  - name: the object is gone
    objects: [{kind: Service, metadata: {namespace: shop, name: other}}]
    events: [*event]
    expect: quiet
  - name: it has stopped
    objects: [*plain]
    events: [{about: Service/shop/web, reason: AllocationFailed, count: 30, from: 2h, until: 1h, message: no available IPs}]
    expect: quiet
  - name: the claim is bound now
    objects: [{kind: PersistentVolumeClaim, metadata: {namespace: shop, name: data}, status: {phase: Bound}}]
    events: [{about: PersistentVolumeClaim/shop/data, reason: ProvisioningFailed, count: 30, message: the array is busy}]
    expect: quiet
