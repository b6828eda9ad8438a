name: a node has no network because its network pod's image is missing
version: 4.18.1
objects:
  - kind: Node
    metadata: {name: worker-7, labels: {node-role.kubernetes.io/worker: ''}}
    status:
      conditions:
        - type: Ready
          status: 'False'
          lastTransitionTime: ago(40m)
          message: 'container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: No CNI configuration file in /etc/kubernetes/cni/net.d/. Has your network provider started?'
  - kind: Pod
    metadata: {name: ovnkube-node-lab, namespace: openshift-ovn-kubernetes}
    spec: {nodeName: worker-7, hostNetwork: true}
    status:
      phase: Pending
      conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
      containerStatuses:
        - name: main
          image: 'registry.example.com/ovn:v9'
          ready: false
          state: {waiting: {reason: ErrImagePull, message: 'reading manifest v9 in registry.example.com/ovn: manifest unknown'}}
  - kind: ClusterOperator
    metadata: {name: network}
    status:
      conditions:
        - type: Degraded
          status: 'True'
          lastTransitionTime: ago(30m)
          message: 'DaemonSet "/openshift-multus/network-metrics-daemon" is not available (awaiting 1 nodes)'
first: image-not-found
culprit: ovnkube-node
proof: manifest unknown
explains: [node-cni-not-ready, node-not-ready, operator-degraded]
