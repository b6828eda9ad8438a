format: 1
id: overlay-mtu-too-large
title: The pod network's MTU does not fit a node's link
severity: error
layer: infrastructure
component: Networking / ovn-kubernetes
explanation: >-
  The tunnel adds a header to each packet, so the node's link needs a larger MTU than the pod network. The
  network pod refuses to start where it has not, as after a change of DHCP options or a half-done MTU
  migration.
remedy: >-
  Raise the MTU of the primary interface on {{ node ?? 'the node' }} to {{ needed }} or more, or migrate the
  cluster network to a smaller MTU. `oc debug node/{{ node }} -- ip link` shows the present values.
risk: disruptive
references:
  - ovn-kubernetes/ovn-kubernetes go-controller/pkg/node/default_node_network_controller.go
  - openshift/sdn pkg/network/node/node.go
select:
  - messages: 'MTU \((?<link>\d+)\)(?<interface> of network interface \S+)? is too small for specified overlay MTU \((?<overlay>\d{1,5})\)'
    let:
      # OVN-Kubernetes counts the tunnel's header in, and OpenShift SDN does not.
      needed: "int(overlay) + (interface == '' ? 50 : 0)"
    evidence:
      - label: the link's MTU, and the one that it needs
finding:
  subject: the pod network's MTU
  title: The link of {{ node ?? 'a node' }} has an MTU of {{ link }}, but the pod network needs {{ needed }}
  breaks: [node-network, operator network]
tests:
  - name: OVN-Kubernetes refuses to start
    objects:
      - kind: Pod
        metadata: {name: ovnkube-node-b7x2k, namespace: openshift-ovn-kubernetes}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(30m)}]}
    logs:
      - &refusal {container: openshift-ovn-kubernetes/ovnkube-node-b7x2k/ovnkube-controller, lines: ['MTU (1500) of network interface br-ex is too small for specified overlay MTU (8958)'], repeat: 6}
    expect: error
    says: [worker-1, '8958']
  - name: the older wording
    paste: 'Failed to start sdn: interface MTU (1400) is too small for specified overlay MTU (1500)'
    expect: error
    says: [to 1550 or more]
  - name: the link was corrected
    objects:
      - kind: Pod
        metadata: {name: ovnkube-node-b7x2k, namespace: openshift-ovn-kubernetes}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(30s)}]}
    logs: [*refusal]
    expect: quiet
