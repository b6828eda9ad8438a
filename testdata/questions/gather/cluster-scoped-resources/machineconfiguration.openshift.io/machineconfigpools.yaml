apiVersion: machineconfiguration.openshift.io/v1
items:
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata: {name: master}
  spec:
    configuration:
      name: rendered-master-1
      source: []
  status:
    configuration: {name: rendered-master-1}
    machineCount: 1
    updatedMachineCount: 1
    conditions:
    - {type: Degraded, status: 'False'}
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata: {name: worker}
  spec:
    configuration:
      name: rendered-worker-2
      source:
      - {name: 99-worker-chrony}
  status:
    configuration: {name: rendered-worker-2}
    machineCount: 1
    updatedMachineCount: 1
    conditions:
    - {type: Degraded, status: 'False'}
kind: MachineConfigPoolList
