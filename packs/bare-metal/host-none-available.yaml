format: 1
id: host-none-available
title: A Machine finds no bare-metal host to run on
severity: error
explanation: >-
  A Machine takes a host that is available, unclaimed and free of errors, and that matches its hostSelector. With
  none, it waits in Provisioning.
remedy: >-
  Compare the hosts in `oc -n {{ namespace }} get bmh --show-labels` with the Machine's hostSelector. Add a host, or
  mend one that is in error. The Machine takes any available host that matches, and overwrites its disk.
risk: read-only
references:
  - openshift/cluster-api-provider-baremetal pkg/cloud/baremetal/actuators/machine/actuator.go

select:
  - objects: Machine
    let:
      broken: >-
        object.status.errorMessage == '' ? '' : objects('BareMetalHost.metal3.io', namespace).filter(it,
        it.status.errorType != '' && it.spec.consumerRef.name == '')[0].metadata.name
    when: object.status.errorMessage.contains('No available BareMetalHost')
    evidence:
      - {field: object.status.errorMessage, label: it has no host}

finding:
  refines: true
  title: Machine {{ name }} finds no available bare-metal host
  since: object.metadata.creationTimestamp
  grace: 30m
  breaks: [object, capacity]
  suspects: BareMetalHost.metal3.io {{ namespace }}/{{ broken }}

tests:
  - name: the only spare host is in error
    objects:
      - {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {namespace: openshift-machine-api, name: worker-3}, spec: {online: true}, status: {errorType: inspection error}}
      - {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {namespace: openshift-machine-api, name: master-0}, spec: {consumerRef: {name: master-0}}}
      - {kind: Machine, metadata: {namespace: openshift-machine-api, name: worker-x2k4p, creationTimestamp: ago(2h)}, status: {phase: Provisioning, errorMessage: No available BareMetalHost found}}
    expect: error
  - name: it has a host
    objects:
      - {kind: Machine, metadata: {namespace: openshift-machine-api, name: worker-x2k4p}, status: {phase: Provisioning}}
    expect: quiet
