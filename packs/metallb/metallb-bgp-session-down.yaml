format: 1
id: metallb-bgp-session-down
title: A BGP session with a router does not come up
severity: error
explanation: >-
  A node that has no session announces none of its Services to that router. The usual causes are a wrong AS number,
  address or password on either side, a peer that is more than one hop away, and a firewall on port 179. It is
  harmless for a node that the router is not meant to know.
remedy: >-
  Compare `oc get bgppeers -A -o yaml` with the router's settings for this node, and check that the node reaches
  {{ peer }} on port 179. Limit the peer with nodeSelectors if only some nodes can.
risk: read-only
references:
  - metallb/metallb config/manifests/metallb-frr-k8s.yaml
  - metallb/metallb internal/bgp/native

select:
  - objects: BGPSessionState.frrk8s.metallb.io
    let:
      peer: object.status.peer
      host: object.status.node
    when: object.status.bgpStatus in ['Idle', 'Connect', 'Active', 'OpenSent', 'OpenConfirm']
    evidence:
      - {field: object.status.bgpStatus, label: the session is not established}
    finding:
      since: object.metadata.creationTimestamp
      grace: 10m
      suspects: node {{ host }}
      variants:
        - when: objects('BGPSessionState.frrk8s.metallb.io').exists(it, it.status.peer == peer && it.status.bgpStatus == 'Established')
          severity: warning
  - messages: '"error":"(?P<why>.*?)",.*"msg":"failed to connect to peer".*?"peer":"(?P<peer>[^"]+)"'
    channels: logs
    containers: speaker
    keyed_by: peer
    recovered_by: BGP session established
    evidence:
      - label: the speaker cannot open the session

finding:
  subject: BGP peer {{ peer }}
  title: "{{ host ?? node ?? 'A node' }} has no BGP session with {{ peer }}"
  breaks: object

tests:
  - name: no node has one
    objects:
      - {apiVersion: frrk8s.metallb.io/v1beta1, kind: BGPSessionState, metadata: {namespace: openshift-frr-k8s, name: worker-0-x2k4p, creationTimestamp: ago(1h)}, status: {node: worker-0, peer: 192.0.2.1, bgpStatus: Active}}
    expect: error
    subject: BGP peer 192.0.2.1
  - name: the router has another AS number
    logs:
      - {container: metallb-system/speaker-x2k4p/speaker, repeat: 20, lines: ['{"error":"unexpected peer ASN 64501, want 64500","level":"error","localASN":64512,"msg":"failed to connect to peer","op":"connect","peer":"192.0.2.1:179"}']}
    expect: warning
  - name: it is established
    objects:
      - {apiVersion: frrk8s.metallb.io/v1beta1, kind: BGPSessionState, metadata: {namespace: openshift-frr-k8s, name: worker-0-x2k4p}, status: {node: worker-0, peer: 192.0.2.1, bgpStatus: Established}}
    expect: quiet
