format: 1
id: ovn-port-binding-timeout
title: OVN does not wire new pods in time
severity: error
layer: network
component: Networking / ovn-kubernetes
explanation: >-
  A new pod's sandbox waits for OVN to give it an address and to program its port. When ovn-controller or its
  database is down or overloaded, the pod stays in ContainerCreating. A timeout is harmless once the pod has
  started.
remedy: >-
  Find the node's ovnkube-node pod with `oc -n openshift-ovn-kubernetes get pods --field-selector
  spec.nodeName={{ node }}`. Read its ovn-controller log for lost database connections and long poll
  intervals. If it does not catch up, delete that one pod, which interrupts the node's pod network.
risk: disruptive
references:
  - ovn-org/ovn-kubernetes go-controller/pkg/cni/ovs.go
  - ovn-org/ovn-kubernetes go-controller/pkg/cni/utils.go
select:
  - messages:
      - timed out (?:while )?waiting for OVS port binding
      - timed out waiting for (?:annotations|pod flows|OVS flows)
    channels: [events, statuses]
    evidence:
      - label: the pod's network was not ready in time
finding:
  subject: OVN-Kubernetes
  title: OVN does not wire new pods on {{ node ?? 'a node' }} in time
  grace: 5m
  suspects: node-network
  variants:
    # The node only waits: another container assigns the address.
    - when: match.contains('annotations')
      remedy: >-
        The pod was given no address. Look for its name in the log of the node's ovnkube-controller container, or
        before 4.14 of the leading ovnkube-master pod. `oc -n openshift-ovn-kubernetes get pods -o wide` lists them.
      risk: read-only
tests:
  - name: a pod stays in ContainerCreating
    objects:
      - kind: Pod
        metadata: {name: web-1, namespace: shop}
        spec: {nodeName: worker-1}
        status: {phase: Pending, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(30m)}]}
    events:
      - &timeout {about: Pod/shop/web-1, reason: FailedCreatePodSandBox, message: 'failed to configure pod interface: timed out waiting for OVS port binding (ovn-installed) for 0a:58:0a:80:02:05', count: 12}
    expect: error
    says: [worker-1]
  - name: it gets no address
    paste: 'failed to get pod annotation: timed out waiting for annotations: context deadline exceeded'
    expect: error
    says: [ovnkube-controller]
  - name: the pod started afterwards
    objects:
      - kind: Pod
        metadata: {name: web-1, namespace: shop}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(30s)}]}
    events: [*timeout]
    expect: quiet
