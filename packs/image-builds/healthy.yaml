tests:
  - name: one pool's image is built, and another's is being built
    objects:
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: worker, creationTimestamp: ago(9d), annotations: {machineconfiguration.openshift.io/current-machine-os-build: worker-1a}}
        spec: {machineConfigPool: {name: worker}, renderedImagePushSecret: {name: push}}
        status: {currentImagePullSpec: 'registry.example.com/os@sha256:1a'}
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        metadata: {name: worker-1a, creationTimestamp: ago(2d)}
        spec: {machineOSConfig: {name: worker}}
        status:
          conditions:
            - {type: Prepared, status: 'False', reason: Prepared, message: Build Prepared and Pending, lastTransitionTime: ago(2d)}
            - {type: Building, status: 'False', reason: Building, message: Image Build In Progress, lastTransitionTime: ago(2d)}
            - {type: Failed, status: 'False', reason: Failed, message: Build Failed, lastTransitionTime: ago(2d)}
            - {type: Interrupted, status: 'False', reason: Interrupted, message: Build Interrupted, lastTransitionTime: ago(2d)}
            - {type: Succeeded, status: 'True', reason: Ready, message: Build Ready, lastTransitionTime: ago(2d)}
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        metadata: {name: worker-0z, creationTimestamp: ago(50h)}
        spec: {machineOSConfig: {name: worker}}
        status: {conditions: [{type: Failed, status: 'True', reason: Failed, message: Build Failed, lastTransitionTime: ago(49h)}]}
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        metadata: {name: infra-2b, creationTimestamp: ago(12m)}
        spec: {machineOSConfig: {name: infra}}
        status:
          conditions:
            - {type: Prepared, status: 'False', reason: Prepared, message: Build Prepared and Pending, lastTransitionTime: ago(11m)}
            - {type: Building, status: 'True', reason: Building, message: Image Build In Progress, lastTransitionTime: ago(11m)}
            - {type: Failed, status: 'False', reason: Failed, message: Build Failed, lastTransitionTime: ago(12m)}
            - {type: Succeeded, status: 'False', reason: Ready, message: Build Ready, lastTransitionTime: ago(12m)}
