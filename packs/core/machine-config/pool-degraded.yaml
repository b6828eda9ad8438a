format: 1
id: pool-degraded
title: A machine config pool is degraded
severity: error
role: safety-net
layer: services
component: Machine Config Operator
explanation: >-
  The pool cannot render its configuration, or a node cannot apply it, so no further node of the pool
  is updated. The finding cites the pool's own reason, and folds under any check that explains it.
remedy: >-
  Read the pool's conditions in `oc describe machineconfigpools`, and the log of the machine-config daemon on the node
  that they name.
risk: read-only
references:
  - openshift/machine-config-operator pkg/controller/node/status.go
  - openshift/machine-config-operator pkg/daemon/writer.go
select:
  - objects: MachineConfigPool
    let:
      degraded: object.status.conditions.filter(it, it.type.endsWith('Degraded') && it.status == 'True')
      fullest: degraded.filter(it, degraded.all(other, size(other.message) <= size(it.message)))
      why: fullest[size(fullest) - 1]
      host: why.message.extract('Node ([^ ]+) is reporting')
    when: size(degraded) > 0
    evidence:
      - {field: 'has(why.message) ? why.message : why.status', label: '{{ why.type }}=True'}
    finding:
      title: MachineConfigPool {{ name }} is degraded
      since: why.lastTransitionTime
      breaks: object
      quotes: why.message
      remedy: >-
        Read all of the pool's conditions with `oc describe machineconfigpool {{ name }}`, and the controller's side
        with `oc -n openshift-machine-config-operator logs deployment/machine-config-controller -c
        machine-config-controller`.
      risk: read-only
      variants:
        - when: why.message != ''
          title: 'MachineConfigPool {{ name }} is degraded: {{ gist(why.message) }}'
        - when: host != ''
          remedy: >-
            Find the daemon of {{ host }} with `oc -n openshift-machine-config-operator get pods -l
            k8s-app=machine-config-daemon --field-selector spec.nodeName={{ host }}`, and read its container
            machine-config-daemon up to "Marking Degraded". It retries by itself once that step can succeed.
          risk: read-only
  # What a node's daemon gave up on, in its own log or as its pool quotes it.
  - messages: '(?:Marking Degraded due to: "?|Node \S+ is reporting: ")(?<why>.+)'
    channels: pastes
    keyed_by: []
    count: 1
    recovered_by: In desired (?:config|state)
    when: size(objects('MachineConfigPool')) == 0
    evidence:
      - {capture: why, label: the daemon's reason}
    finding:
      subject: a pool's node
      title: 'A node cannot apply its machine config: {{ gist(why) }}'
      breaks: operator machine-config
tests:
  - name: the node's reason is cited
    objects:
      - kind: MachineConfigPool
        metadata: {name: worker}
        status:
          conditions:
            - {type: NodeDegraded, status: "True", lastTransitionTime: ago(1h), message: 'Node worker-1 is reporting: "failed to enable unit"'}
            - {type: Degraded, status: "True", message: ""}
    expect: error
    findings: 1
    cites: [failed to enable unit]
  - name: updating
    objects:
      - {kind: MachineConfigPool, metadata: {name: worker}, status: {conditions: [{type: Updating, status: "True"}, {type: Degraded, status: "False"}]}}
    expect: quiet
  - name: pasted rows
    paste: |
      master   rendered-master-1a   False   True    True    3   0   0   2   33d
      worker   rendered-worker-2b   False   True    False   4   1   1   0   33d
    expect: error
    findings: 1
    subject: MachineConfigPool master
  - name: a node's pasted reason
    paste: |
      Node master-0 is reporting: "error running chcon: exit status 1"
    expect: error
    says: [error running chcon]
  - name: the daemon's log goes on to succeed
    paste: |
      E0803 09:20:32.000000 1953 writer.go:135] Marking Degraded due to: machineconfig.machineconfiguration.openshift.io "rendered-master-0b1c" not found
      I0803 09:20:52.000000 1953 daemon.go:1167] In desired config rendered-master-0b1c
    expect: quiet
  - name: the latest releases quote the reason
    paste: 'E0803 09:20:32.000000 1953 writer.go:231] Marking Degraded due to: "failed to enable unit"'
    expect: error
    says: ['config: failed to enable unit']
  - name: the remedy leads to the daemon of the node at fault
    objects:
      - kind: MachineConfigPool
        metadata: {name: worker}
        status: {conditions: [{type: NodeDegraded, status: 'True', lastTransitionTime: ago(40m), message: 'Node worker-1 is reporting: "error enabling units"'}]}
    expect: error
    says: [spec.nodeName=worker-1]
