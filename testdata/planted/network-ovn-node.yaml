name: one node's network pod cannot start
version: 4.18.1
objects:
  - kind: ClusterOperator
    metadata: {name: network}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(30m)
          message: >-
            DaemonSet "/openshift-ovn-kubernetes/ovnkube-node" rollout is not making progress - pod ovnkube-node-b7x2k is in CrashLoopBackOff State
  - kind: Pod
    metadata: {name: ovnkube-node-b7x2k, namespace: openshift-ovn-kubernetes, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: ovnkube-node}]}
    spec: {nodeName: worker-1, hostNetwork: true}
    status:
      phase: Running
      conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
      containerStatuses:
        - name: ovnkube-controller
          ready: false
          restartCount: 11
          state: {waiting: {reason: CrashLoopBackOff}}
          lastState: {terminated: {exitCode: 1, finishedAt: ago(2m)}}
  - {kind: Pod, metadata: {name: web-1, namespace: shop}, spec: {nodeName: worker-1}, status: {phase: Pending, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(30m)}]}}
events:
  - {about: Pod/shop/web-1, reason: FailedCreatePodSandBox, message: 'failed to create pod network sandbox: still waiting for readinessindicatorfile @ /var/run/multus/cni/net.d/10-ovn-kubernetes.conf', count: 14}
logs:
  - {container: openshift-ovn-kubernetes/ovnkube-node-b7x2k/ovnkube-controller, previous: true, lines: ['failed to run ovnkube: failed to start node network controller: error looking up gw interface: "br-ex", error: Link not found'], from: 2m}
first: ovn-node-crashing
culprit: ovnkube-node
proof: Link not found
explains: [crash-loop, network-rollout-hung, multus-waits-for-default-network, operator-degraded]
