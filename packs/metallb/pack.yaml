format: 1
name: metallb
title: MetalLB
covers: >-
  Services that get no address, addresses that are not announced, invalid configuration, and BGP sessions that are
  down.
references:
  - metallb/metallb api/v1beta1

products:
  - name: MetalLB
    namespaces: [metallb-system]
    groups: [metallb.io]
    component: Networking / Metal LB
    layer: network
  - name: FRR-K8s
    namespaces: [openshift-frr-k8s]
    groups: [frrk8s.metallb.io]
    component: Networking / FRR-K8s
    layer: network

health:
  - kind: ConfigurationState.metallb.io
    field: status.result
    healthy: [Valid]
    failed: [Invalid]
    message: status.errorSummary

edges:
  - {from: BGPPeer.metallb.io, field: spec.bfdProfile, to: BFDProfile.metallb.io}
  - {from: BGPPeer.metallb.io, field: spec.passwordSecret.name, to: Secret}
  - {from: L2Advertisement.metallb.io, field: 'spec.ipAddressPools[]', to: IPAddressPool.metallb.io}
  - {from: BGPAdvertisement.metallb.io, field: 'spec.ipAddressPools[]', to: IPAddressPool.metallb.io}
  - {from: BGPAdvertisement.metallb.io, field: 'spec.peers[]', to: BGPPeer.metallb.io}

noise:
  - messages: [the object has been modified]
    because: Other controllers update a Service too, and MetalLB retries.
