format: 1
id: os-build-failed
title: A pool's operating system image was not built
severity: error
role: symptom
explanation: >-
  A pool with a MachineOSConfig takes a new machine config or release only as a built image. While its newest build
  has failed or was interrupted, its nodes stay as they are and a cluster update waits.
remedy: >-
  Read why with `oc -n openshift-machine-config-operator logs job/build-{{ build }} --all-containers`. A change to the
  MachineOSConfig starts a new build. To retry without one, run `oc annotate machineosconfig {{ config }}
  machineconfiguration.openshift.io/rebuild=`.
risk: disruptive
references:
  - openshift/machine-config-operator pkg/apihelpers/machineosbuild.go
  - openshift/machine-config-operator pkg/controller/build/constants
  - https://github.com/openshift/openshift-docs/pull/98829

select:
  - objects: MachineOSBuild.machineconfiguration.openshift.io
    each: conditions
    let:
      build: name
      config: object.spec.machineOSConfig.name
      source: get('MachineOSConfig.machineconfiguration.openshift.io', config)
      pool: firstOf(object.metadata.labels['machineconfiguration.openshift.io/target-machine-config-pool'], source.spec.machineConfigPool.name)
      current: source.metadata.annotations['machineconfiguration.openshift.io/current-machine-os-build']
      isReplaced: >-
        current != name && objects('MachineOSBuild.machineconfiguration.openshift.io').exists(it,
        it.spec.machineOSConfig.name == config && it.metadata.creationTimestamp > object.metadata.creationTimestamp)
    when: item.type in ['Failed', 'Interrupted'] && item.status == 'True'
    evidence:
      - {field: item.message, label: the build gave no image}
  - objects: MachineConfigPool
    each: conditions
    let:
      pool: name
      config: name
      build: message.extract(r'MachineOSBuild:\s([\w.-]+)')
    when: item.type == 'ImageBuildDegraded' && item.status == 'True'
    evidence:
      - {field: item.message, label: the pool has no image to take}

finding:
  subject: the node image of {{ pool }}
  title: Pool {{ pool ?? config }} cannot update, because the build of its image did not succeed
  breaks: [object, 'pool {{ pool }}', 'MachineOSConfig.machineconfiguration.openshift.io {{ config }}']
  suspects: Job openshift-machine-config-operator/build-{{ build }}
  variants:
    - when: isReplaced
      state: recovered

tests:
  - name: the newest build failed
    objects:
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: worker, annotations: {machineconfiguration.openshift.io/current-machine-os-build: worker-1a}}
        spec: {machineConfigPool: {name: worker}}
      - &failed
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        metadata: {name: worker-1a, creationTimestamp: ago(2h), labels: {machineconfiguration.openshift.io/target-machine-config-pool: worker}}
        spec: {machineOSConfig: {name: worker}}
        status: {conditions: [{type: Failed, status: 'True', reason: Failed, message: Build Failed}]}
    expect: error
    says: [job/build-worker-1a]
  - name: only the pool was collected
    objects:
      - kind: MachineConfigPool
        metadata: {name: worker}
        status: {conditions: [{type: ImageBuildDegraded, status: 'True', reason: BuildFailed, message: 'Failed to build OS image for pool worker (MachineOSBuild: worker-1a): Failed: Build Failed'}]}
    expect: error
    says: [job/build-worker-1a]
  - name: a later build replaced it
    objects:
      - *failed
      - {apiVersion: machineconfiguration.openshift.io/v1, kind: MachineOSBuild, metadata: {name: worker-2b, creationTimestamp: ago(1h)}, spec: {machineOSConfig: {name: worker}}}
    expect: recovered
