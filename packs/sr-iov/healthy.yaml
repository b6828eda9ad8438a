tests:
  - name: a node has its virtual functions
    objects:
      - {apiVersion: sriovnetwork.openshift.io/v1, kind: SriovOperatorConfig, metadata: {namespace: openshift-sriov-network-operator, name: default}, spec: {enableInjector: true}}
      - apiVersion: sriovnetwork.openshift.io/v1
        kind: SriovNetworkNodePolicy
        metadata: {namespace: openshift-sriov-network-operator, name: fast}
        spec: {resourceName: fastnics, numVfs: 8, nicSelector: {pfNames: [ens1f0]}}
      - apiVersion: sriovnetwork.openshift.io/v1
        kind: SriovNetworkNodeState
        metadata: {namespace: openshift-sriov-network-operator, name: worker-0, creationTimestamp: ago(9d), annotations: {sriovnetwork.openshift.io/current-state: Idle}}
        status:
          syncStatus: Succeeded
          interfaces:
            - {name: ens1f0, pciAddress: '0000:3b:00.0', numVfs: 8, totalvfs: 64, linkAdminState: up}
            - {name: ens1f1, pciAddress: '0000:3b:00.1', totalvfs: 64, linkAdminState: down}
      - {kind: Pod, metadata: {namespace: openshift-sriov-network-operator, name: daemon-0}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}}
    logs:
      - container: openshift-sriov-network-operator/daemon-0/sriov-network-config-daemon
        repeat: 30
        lines: ['W0615 11:00:00.000000 1 utils.go:128] DiscoverSriovDevices(): unable to get device mode 0000:18:00.0 "no such device"']
