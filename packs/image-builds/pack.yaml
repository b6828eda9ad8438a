format: 1
name: image-builds
title: On-cluster image builds
covers: MachineOSConfigs that start no build, and MachineOSBuilds that fail in a step or at the registry.
references:
  - openshift/machine-config-operator pkg/controller/build

products:
  - name: On-cluster layering
    groups: [machineconfiguration.openshift.io]
    component: Machine Config Operator

health:
  # A build has a condition for each step, and all but the current one are False.
  - kind: MachineOSBuild.machineconfiguration.openshift.io
    ignore_conditions: [Prepared, Succeeded]

edges:
  - {from: MachineOSConfig.machineconfiguration.openshift.io, field: spec.machineConfigPool.name, to: MachineConfigPool}
  - {from: MachineOSConfig.machineconfiguration.openshift.io, field: spec.renderedImagePushSecret.name, to: Secret, namespace: openshift-machine-config-operator}
  - {from: MachineOSConfig.machineconfiguration.openshift.io, field: spec.baseImagePullSecret.name, to: Secret, namespace: openshift-machine-config-operator}
  - {from: MachineOSBuild.machineconfiguration.openshift.io, field: status.builder.job.name, to: Job, namespace: openshift-machine-config-operator, optional: true}
