format: 1
id: metallb-pool-not-advertised
title: A MetalLB pool's addresses are not advertised
severity: warning
explanation: >-
  A pool only hands out addresses. Without an L2Advertisement or BGPAdvertisement that covers it, nothing announces
  them, so a Service looks healthy and cannot be reached from outside. It is harmless if the addresses are routed to
  the nodes by other means.
remedy: Create an L2Advertisement or a BGPAdvertisement in {{ namespace }} that lists {{ name }} under ipAddressPools.
risk: disruptive
references:
  - metallb/metallb api/v1beta1/l2advertisement_types.go
  - metallb/metallb api/v1beta1/ipaddresspool_types.go
  - https://github.com/metallb/metallb/issues/1561

select:
  - objects: IPAddressPool.metallb.io
    let:
      adverts: objects('L2Advertisement.metallb.io', namespace) + objects('BGPAdvertisement.metallb.io', namespace)
      isKnown: >-
        size(adverts) > 0 ||
        (isAbsent('L2Advertisement.metallb.io', namespace, name) && isAbsent('BGPAdvertisement.metallb.io', namespace, name))
      isCovered: >-
        adverts.exists(it, size(it.spec.ipAddressPools) == 0 || name in it.spec.ipAddressPools ||
        size(it.spec.ipAddressPoolSelectors) > 0)
    when: >-
      isKnown && !isCovered && (object.status.assignedIPv4 + object.status.assignedIPv6 > 0 ||
      objects('Service').exists(it, name in [it.metadata.annotations['metallb.io/ip-allocated-from-pool'],
      it.metadata.annotations['metallb.universe.tf/ip-allocated-from-pool']]))
    evidence:
      - {field: object.spec.addresses, label: 'Services have these addresses, and nothing announces them'}
      - {field: 'adverts[0].spec.ipAddressPools', label: this advertisement covers other pools}

finding:
  title: No advertisement in the input covers pool {{ name }}, so its Services cannot be reached from outside
  breaks: object

tests:
  - name: the advertisement lists only the first pool
    objects:
      - &pool {apiVersion: metallb.io/v1beta1, kind: IPAddressPool, metadata: {namespace: metallb-system, name: second}, spec: {addresses: [192.0.2.64/28]}, status: {assignedIPv4: 0, assignedIPv6: 0}}
      - &service {kind: Service, metadata: {namespace: shop, name: web, annotations: {metallb.io/ip-allocated-from-pool: second}}}
      - {apiVersion: metallb.io/v1beta1, kind: L2Advertisement, metadata: {namespace: metallb-system, name: lan}, spec: {ipAddressPools: [first], ipAddressPoolSelectors: []}}
    expect: warning
  - name: an advertisement without a list covers all
    objects: [*pool, *service, {apiVersion: metallb.io/v1beta1, kind: BGPAdvertisement, metadata: {namespace: metallb-system, name: all}}]
    expect: quiet
  - name: advertisements were not collected
    objects: [*pool, *service]
    expect: quiet
