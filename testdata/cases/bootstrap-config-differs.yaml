tests:
  - name: the proxy changed during the install
    objects:
      - &node
        kind: Node
        metadata:
          name: master-0
          annotations: {machineconfiguration.openshift.io/currentConfig: rendered-master-1a, machineconfiguration.openshift.io/state: Degraded}
      - &pool {kind: MachineConfigPool, metadata: {name: master}, spec: {configuration: {name: rendered-master-2b, source: [{name: 00-master}, {name: 99-master-ssh}]}}}
      - &rendered
        kind: MachineConfig
        metadata: {name: rendered-master-2b, creationTimestamp: ago(50m)}
        spec:
          fips: false
          kernelArguments: []
          config:
            storage:
              files:
                - {path: /etc/mco/proxy.env, contents: {source: 'data:,NO_PROXY%3Da%2Cb'}}
                - {path: /etc/motd, mode: 420, contents: {source: 'data:,hello', verification: {}}}
      - {kind: MachineConfig, metadata: {name: 00-master}, spec: {config: {storage: {files: [{path: /etc/mco/proxy.env}]}}}}
      - {kind: MachineConfig, metadata: {name: 99-master-ssh}, spec: {config: {passwd: {users: [{name: core}]}}}}
    files: &served
      machine_config_ondisk/master-0/mcs-machine-config-content.json: |
        {"metadata": {"name": "rendered-master-1a"}, "spec": {"kernelArguments": ["nosmt"], "extensions": null, "config": {"storage": {"files": [
          {"path": "/etc/motd", "mode": 420, "contents": {"source": "data:,hello"}},
          {"path": "/etc/mco/proxy.env", "contents": {"source": "data:,NO_PROXY%3Da"}}]}}}}
    expect: error
    says: [in /etc/mco/proxy.env and kernelArguments, come from 00-master.]
  - name: the pool has been updated before
    objects:
      - *node
      - {kind: MachineConfigPool, metadata: {name: master}, spec: {configuration: {name: rendered-master-2b}}, status: {configuration: {name: rendered-master-1a}}}
      - *rendered
    files: *served
    expect: quiet
  - name: the node has moved on from what it was given
    objects:
      - {kind: Node, metadata: {name: master-0, annotations: {machineconfiguration.openshift.io/currentConfig: rendered-master-2b}}}
      - *pool
      - *rendered
    files: *served
    expect: quiet
  - name: a degraded node's copy is missing
    objects: [*node, *pool, *rendered]
    expect: not-collected
