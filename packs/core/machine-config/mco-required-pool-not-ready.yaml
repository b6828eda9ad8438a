format: 1
id: mco-required-pool-not-ready
title: The machine-config operator waits for a pool
severity: error
role: symptom
layer: services
component: Machine Config Operator
explanation: >-
  The operator finishes only when the master pool is updated and no pool is degraded. The pool's NodeDegraded
  condition and its nodes' annotations say why it is not. It is harmless while the masters are still advancing.
remedy: >-
  Read why the pool waits with `oc describe machineconfigpool {{ pool }}`, and look for a cordoned or unready
  node in `oc get nodes`.
risk: read-only
references:
  - openshift/machine-config-operator pkg/operator/sync.go
select:
  - messages: 'during syncRequiredMachineConfigPools(?:[^\n]*?(?:MachineConfigPool|\bpool) (?<named>[a-z0-9.-]+) (?:is not ready|has not progressed|is paused|was paused))?'
    channels: statuses
    when: kind != 'ClusterVersion'
    let:
      pool: firstOf(named, 'master')
    evidence:
      - label: the operator gave up waiting
finding:
  subject: MachineConfigPool {{ pool }}
  title: The machine-config operator waits for MachineConfigPool {{ pool }}
  breaks: operator machine-config
  suspects: "pool {{ pool }}"
  variants:
    - when: >-
        message.contains('degraded: 0') && objects('Node').exists(n,
        n.metadata.annotations['machineconfiguration.openshift.io/state'] == 'Working' &&
        age(n.condition('Ready').lastTransitionTime) < duration('15m'))
      severity: info

tests:
  - name: a pool is degraded
    objects:
      - kind: ClusterOperator
        metadata: {name: machine-config}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(30m)
              message: 'Unable to apply 4.15.2: error during syncRequiredMachineConfigPools: [context deadline exceeded, error MachineConfigPool worker is not ready, retrying. Status: (pool degraded: true total: 3, ready 1, updated: 1, unavailable: 1)]'
    expect: error
    subject: MachineConfigPool worker
  - name: the old wording, pasted
    paste: 'timed out waiting for the condition during syncRequiredMachineConfigPools: error pool master is not ready, retrying.'
    expect: error
    subject: MachineConfigPool master
  - name: the masters are still advancing
    objects:
      - kind: Node
        metadata:
          name: master-1
          labels: {node-role.kubernetes.io/master: ''}
          annotations: {machineconfiguration.openshift.io/state: Working}
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(2m)}]}
      - kind: ClusterOperator
        metadata: {name: machine-config}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(30m)
              message: 'Unable to apply 4.15.2: error during syncRequiredMachineConfigPools: [context deadline exceeded, error required MachineConfigPool master is not ready, retrying. Status: (total: 3, ready 2, updated: 2, unavailable: 1, degraded: 0)]'
    expect: info
  - name: it is over
    objects:
      - kind: ClusterOperator
        metadata: {name: machine-config}
        status:
          conditions:
            - type: Degraded
              status: 'False'
              lastTransitionTime: ago(40m)
              message: 'Unable to apply 4.15.2: error during syncRequiredMachineConfigPools: [context deadline exceeded, '
    expect: quiet
