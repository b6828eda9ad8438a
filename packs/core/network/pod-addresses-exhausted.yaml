format: 1
id: pod-addresses-exhausted
title: There are no addresses left for pods
severity: error
layer: network
component: Networking / cluster-network-operator
explanation: >-
  Each node takes one subnet of the cluster network, and each pod one address of its node's subnet. When
  either runs out, through growth or a leak, new nodes or pods get no network.
remedy: >-
  Count the node's pods with `oc get pods -A --field-selector spec.nodeName={{ node }}`. If they are far fewer than
  its subnet holds, addresses have leaked: restart the network pod on that node. Otherwise move pods to other nodes,
  since `hostPrefix` cannot be changed.
risk: disruptive
references:
  - ovn-org/ovn-kubernetes go-controller/pkg/clustermanager/node/subnet_allocator.go
  - openshift/sdn pkg/network/master/subnets.go
  - k8snetworkplumbingwg/whereabouts pkg/allocate/allocate.go
  - openshift/openshift-docs modules/nw-cluster-network-range-edit.adoc
select:
  - messages: '(?:for node "?(?<host>[\w.-]+)"?[:,] [^"]{0,80})?no subnets available'
    namespaces: [openshift-ovn-kubernetes, openshift-sdn, default]
    window: 20m
    evidence:
      - label: the cluster network is used up
    finding:
      subject: the cluster network
      title: The cluster network has no subnet left for {{ host ?? 'a new node' }}
      remedy: >-
        Delete a Node object only if its machine is gone for good, and one at a time. Otherwise shorten the mask of
        the `clusterNetwork` CIDR with `oc edit network.config.openshift.io cluster`, and keep its address and
        `hostPrefix`. Only OVN-Kubernetes allows that, from 4.13, and it cannot be undone.
      risk: destructive
      breaks: ['node-network {{ host }}', operator network]
  - messages:
      - no IP addresses available in (?:range set|network):? ?[\w.:-]*
      - failed to assign pod addresses.*(?:range is full|subnet address pool exhausted)
      - 'Could not allocate IP in range: ip: \S+ (?:/ )?- \S+'
    channels: [events, statuses]
    evidence:
      - label: every address is taken
    finding:
      subject: the pods' addresses
      title: Pods on {{ node ?? 'a node' }} get no address, since their range is used up
      variants:
        - when: match.startsWith('Could not allocate')
          component: Networking / multus
          title: Pods get no address on an additional network, since its range is used up
          remedy: >-
            Compare the allocations in `oc get ippools.whereabouts.cni.cncf.io -A -o yaml` with the pods that exist.
            If they are all in use, widen `range` in the network's NetworkAttachmentDefinition. If not, check that the
            whereabouts reconciler runs in openshift-multus.
          risk: disruptive
tests:
  - name: a new node gets no subnet
    logs:
      - {container: openshift-ovn-kubernetes/ovnkube-control-plane-1/ovnkube-cluster-manager, lines: ['error allocating network for node worker-9: no subnets available'], repeat: 20}
    expect: warning
    says: [worker-9]
  - name: a node's range is full
    objects:
      - kind: Pod
        metadata: {name: web-1, namespace: shop}
        spec: {nodeName: worker-1}
        status: {phase: Pending, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(30m)}]}
    events:
      - &full {about: Pod/shop/web-1, reason: FailedCreatePodSandBox, message: 'failed to allocate for range 0: no IP addresses available in range set: 10.128.2.1-10.128.3.254', count: 12}
    expect: error
  - name: OVN's wording
    paste: 'failed to assign pod addresses for pod shop/web-1 on switch: worker-1, err: range is full'
    expect: error
  - name: an additional network
    paste: 'error at storage engine: Could not allocate IP in range: ip: 192.0.2.1 / - 192.0.2.14 / range: 192.0.2.0/28'
    expect: error
    says: [ippools]
    never_says: [restart the network pod]
  - name: an address came free
    objects:
      - kind: Pod
        metadata: {name: web-1, namespace: shop}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(30s)}]}
    events: [*full]
    expect: quiet
  - name: OVN's newer wording
    paste: 'failed to assign pod addresses for pod shop/web-1 on switch: worker-1, err: subnet address pool exhausted'
    expect: error
  - name: the newer wording for an additional network
    paste: 'Could not allocate IP in range: ip: 192.0.2.1 - 192.0.2.14 / range: 192.0.2.0/28 / excludeRanges: []'
    expect: error
  - name: later releases name the network too
    paste: 'error allocating network for node worker-9, network name default: no subnets available'
    expect: error
    says: [left for worker-9]
