format: 1
id: os-config-invalid
title: A MachineOSConfig names a Secret, pool or image that cannot be used
severity: error
explanation: >-
  The builder validates a MachineOSConfig before it starts anything. If that fails there is no build to look at, and
  the pool waits for an image that never comes.
remedy: >-
  Correct what the message names with `oc edit machineosconfig {{ config }}`. Its Secrets must be image pull secrets
  in openshift-machine-config-operator.
risk: disruptive
references:
  - openshift/machine-config-operator pkg/controller/build/helpers.go

select:
  - messages: &invalid
      - 'could not validate \w+ \S+ for MachineOSConfig (?P<config>[\w.-]+): (?P<why>.*)'
      - '(?P<why>no MachineConfigPool named \S+ exists) for MachineOSConfig (?P<config>[\w.-]+)'
    channels: logs
    namespaces: openshift-machine-config-operator
    containers: machine-os-builder
    keyed_by: config
    window: 30m
    let: &let
      source: get('MachineOSConfig.machineconfiguration.openshift.io', config)
    evidence: &evidence
      - label: so no build starts
  - messages: *invalid
    channels: statuses
    keyed_by: config
    let: *let
    evidence: *evidence

finding:
  subject: MachineOSConfig {{ config }}
  title: "MachineOSConfig {{ config }} starts no build: {{ gist(why) }}"
  breaks: ['MachineOSConfig.machineconfiguration.openshift.io {{ config }}', 'pool {{ source.spec.machineConfigPool.name }}']

tests:
  - name: the push secret is missing
    objects:
      - {apiVersion: machineconfiguration.openshift.io/v1, kind: MachineOSConfig, metadata: {name: worker}, spec: {machineConfigPool: {name: worker}}}
    logs:
      - container: openshift-machine-config-operator/machine-os-builder-0/machine-os-builder
        lines: &missing ['could not validate renderedImagePushSecret "push" for MachineOSConfig worker: secret push from worker is not found. Did you use the right secret name?']
        repeat: 10
    expect: warning
    subject: MachineOSConfig worker
  - name: it was created soon after
    logs:
      - {container: openshift-machine-config-operator/machine-os-builder-0/machine-os-builder, lines: *missing, repeat: 10, from: 3h, until: 170m}
    expect: recovered
