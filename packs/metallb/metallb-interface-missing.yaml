format: 1
id: metallb-interface-missing
title: MetalLB's elected node lacks the interface to announce on
severity: error
explanation: >-
  An L2Advertisement's list of interfaces plays no part in choosing the node. If the chosen node has none of them,
  nothing answers ARP for the Service's address.
remedy: >-
  Correct the interfaces in `oc get l2advertisements -A -o yaml`, or add nodeSelectors so that only nodes which have
  them are chosen.
risk: disruptive
references:
  - metallb/metallb speaker/layer2_controller.go

select:
  - messages: 'the interfaces specified by LB IP "(?P<address>[^"]+)" doesn.t exist in assigned node "(?P<host>[^"]+)"'
    channels: events
    count: 1
    window: 1h
    evidence:
      - label: so the address is not announced

finding:
  title: Address {{ address }} is not announced, because {{ host }} lacks the advertisement's interfaces
  breaks: [object, 'address {{ address }}']

tests:
  - name: the interface has another name there
    events:
      - {about: Service/shop/web, reason: announceFailed, count: 4, message: 'the interfaces specified by LB IP "192.0.2.10" doesn''t exist in assigned node "worker-0" with protocol "layer2"'}
    expect: warning
  - name: it is announced
    events:
      - {about: Service/shop/web, type: Normal, reason: nodeAssigned, message: announcing from node "worker-0" with protocol "layer2"}
    expect: quiet
