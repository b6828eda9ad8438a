tests:
  - name: a Service is announced
    objects:
      - apiVersion: metallb.io/v1beta1
        kind: MetalLB
        metadata: {namespace: metallb-system, name: metallb, creationTimestamp: ago(9d)}
        status: {conditions: [{type: Available, status: 'True'}, {type: Progressing, status: 'False', reason: Progressing}, {type: Degraded, status: 'False', reason: Degraded}]}
      - {apiVersion: metallb.io/v1beta1, kind: IPAddressPool, metadata: {namespace: metallb-system, name: lan}, spec: {addresses: [192.0.2.10/32]}, status: {assignedIPv4: 1, availableIPv4: 0}}
      - {apiVersion: metallb.io/v1beta1, kind: BGPAdvertisement, metadata: {namespace: metallb-system, name: lan}, spec: {ipAddressPools: [lan]}}
      - {apiVersion: frrk8s.metallb.io/v1beta1, kind: BGPSessionState, metadata: {namespace: openshift-frr-k8s, name: worker-0-x2k4p}, status: {node: worker-0, peer: 192.0.2.1, bgpStatus: Established, bfdStatus: N/A}}
      - kind: Service
        metadata: {namespace: shop, name: web, annotations: {metallb.io/ip-allocated-from-pool: lan}}
        spec: {type: LoadBalancer}
        status: {loadBalancer: {ingress: [{ip: 192.0.2.10}]}}
    events:
      - {about: Service/shop/web, reason: AllocationFailed, from: 50m, until: 50m, message: 'Failed to allocate IP for "shop/web": no available IPs'}
      - {about: Service/shop/web, type: Normal, reason: nodeAssigned, count: 9, message: announcing from node "worker-0" with protocol "bgp"}
