format: 1
id: machine-stuck-deleting
title: A Machine cannot be deleted
severity: warning
role: symptom
layer: services
component: Cloud Compute / Machine API Providers
explanation: >-
  A lifecycle hook or a drain has held the Machine for half an hour, so a scale-down or a replacement
  hangs. etcd's hook may hold a master for 90 minutes while its replacement joins.
remedy: >-
  Fix the disruption budget that blocks the drain, or the controller that owns the hook:
  `oc -n openshift-machine-api describe machines.machine.openshift.io`
risk: disruptive
references:
  - openshift/machine-api-operator pkg/controller/machine/controller.go
  - openshift/machine-api-operator pkg/controller/machine/drain_controller.go
  - openshift/openshift-docs modules/machine-delete.adoc
select:
  - objects: Machine
    let:
      hooks: '[] + object.spec.lifecycleHooks.preDrain + object.spec.lifecycleHooks.preTerminate'
      held_by_etcd: hooks.exists(hook, hook.name == 'EtcdQuorumOperator')
      blocked: >-
        [condition('Drainable'), condition('Drained'), condition('Terminable')]
        .filter(it, it.status == 'False' && it.message != '')[0]
    when: "age(object.metadata.deletionTimestamp) >= (held_by_etcd ? duration('90m') : duration('30m'))"
    evidence:
      - {field: blocked.message, label: '{{ blocked.type }}=False'}
      - {field: 'held_by_etcd ? null : hooks[0].name', label: a lifecycle hook}
      - {field: object.metadata.deletionTimestamp, label: its deletion began}
    finding:
      subject: Machine {{ name }}
      title: Machine {{ name }} is stuck deleting
      since: object.metadata.deletionTimestamp
      quotes: []
      breaks: object
      suspects: Deployment openshift-machine-api/machine-api-controllers
      remedy: >-
        Find what holds it: `oc -n openshift-machine-api describe machine.machine.openshift.io {{ name }}` and
        `oc -n openshift-machine-api logs deployment/machine-api-controllers -c machine-controller`
      risk: read-only
      variants:
        - when: blocked != null
          title: 'Machine {{ name }} is stuck deleting: {{ gist(blocked.message) }}'
        - when: held_by_etcd
          suspects: [Deployment openshift-machine-api/machine-api-controllers, operator etcd]
          remedy: >-
            etcd releases the old master only when a replacement has joined, so do not remove its hook. Check
            the new Machine in `oc -n openshift-machine-api get machines.machine.openshift.io`, and `oc describe clusteroperator etcd`
          risk: read-only
        - when: size(hooks) > 0
          remedy: >-
            Remove the hook only if {{ hooks[0].owner ?? 'the controller' }}, which owns it, is gone for good, since
            the instance is then destroyed without its clean-up. Restore that controller if you can. Otherwise: `oc -n
            openshift-machine-api edit machine.machine.openshift.io {{ name }}`
          risk: destructive
  - messages: '(?:Drain|Terminate) operation currently blocked by[^\n]*|could not drain machine[^\n]*'
    namespaces: openshift-machine-api
    when: size(objects('Machine')) == 0
    evidence:
      - label: what holds it
    finding:
      subject: A Machine
      title: A Machine cannot be deleted
      grace: 30m
tests:
  - name: a hook holds it
    objects:
      - kind: Machine
        metadata: {name: lab-a-1, namespace: openshift-machine-api, creationTimestamp: ago(9h), deletionTimestamp: ago(2h)}
        spec: {lifecycleHooks: {preDrain: [{name: Backup, owner: backup-operator}]}}
        status:
          phase: Deleting
          conditions:
            - type: Drainable
              status: 'False'
              lastTransitionTime: ago(40m)
              message: 'Drain operation currently blocked by: [{Name:Backup Owner:backup-operator}]'
    expect: warning
    cites: [currently blocked by]
    says: [only if backup-operator]
  - name: its drain fails, pasted
    paste: 'Message: could not drain machine: global timeout reached: 20s'
    expect: warning
  - name: etcd holds a master during its replacement
    objects:
      - kind: Machine
        metadata: {name: lab-a-1, namespace: openshift-machine-api, creationTimestamp: ago(9h), deletionTimestamp: ago(50m)}
        spec: {lifecycleHooks: {preDrain: [{name: EtcdQuorumOperator, owner: clusteroperator/etcd}]}}
        status: {phase: Deleting}
    expect: quiet
  - name: etcd has held a master for too long
    objects:
      - kind: Machine
        metadata: {name: lab-a-1, namespace: openshift-machine-api, creationTimestamp: ago(9h), deletionTimestamp: ago(2h)}
        spec: {lifecycleHooks: {preTerminate: [{name: EtcdQuorumOperator, owner: clusteroperator/etcd}]}}
    expect: warning
    says: [do not remove its hook]
