format: 1
name: virtualization
title: Virtualization
covers: >-
  Virtual machines that cannot be scheduled, start or migrate, or that block a drain; and disks that CDI cannot
  import or clone.
references:
  - kubevirt/must-gather collection-scripts
  - kubevirt/kubevirt staging/src/kubevirt.io/api/core/v1/types.go
  - kubevirt/containerized-data-importer pkg/controller/datavolume

products:
  - name: KubeVirt
    namespaces: [openshift-cnv, kubevirt, kubevirt-hyperconverged]
    groups: [kubevirt.io, hco.kubevirt.io, ssp.kubevirt.io, snapshot.kubevirt.io, instancetype.kubevirt.io, migrations.kubevirt.io]
    component: The OpenShift Virtualization team
  - name: CDI
    namespaces: [openshift-virtualization-os-images, kubevirt-os-images, cdi]
    groups: [cdi.kubevirt.io]
    component: The OpenShift Virtualization team, for storage

health:
  - kind: VirtualMachine.kubevirt.io
    field: status.printableStatus
    progressing: [Provisioning, Starting, Stopping, Terminating, WaitingForVolumeBinding]
    suspended: [Stopped, Paused, WaitingForReceiver]
    failed: [CrashLoopBackOff, ErrorUnschedulable, ErrImagePull, ImagePullBackOff, ErrorPvcNotFound, DataVolumeError]
    ignore_conditions: &optional ['*LiveMigratable', 'Agent*', AccessCredentialsSynchronized, RestartRequired]
  - kind: VirtualMachineInstance.kubevirt.io
    field: status.phase
    # The guest has shut itself down.
    suspended: [Succeeded]
    ignore_conditions: *optional
  - kind: DataVolume.cdi.kubevirt.io
    field: status.phase
    healthy: [Succeeded]
    # Each of these waits for its user: to start the machine, or to upload the image.
    suspended: [WaitForFirstConsumer, PendingPopulation, UploadReady, Paused]
  # Each template has one, whether or not anybody has provided its image.
  - kind: DataSource.cdi.kubevirt.io
    field: status.conditions[Ready].reason
    suspended: [NotFound, NoSource]
  - kind: StorageProfile.cdi.kubevirt.io
    ignore_conditions: ['*']

edges:
  - {from: VirtualMachine.kubevirt.io, field: 'spec.template.spec.volumes[].persistentVolumeClaim.claimName', to: PersistentVolumeClaim}
  # A finished DataVolume may be collected as garbage, and leave only its claim.
  - {from: VirtualMachine.kubevirt.io, field: 'spec.template.spec.volumes[].dataVolume.name', to: DataVolume.cdi.kubevirt.io, optional: true}
  - {from: VirtualMachineInstance.kubevirt.io, field: 'spec.volumes[].persistentVolumeClaim.claimName', to: PersistentVolumeClaim}
  - {from: VirtualMachineInstance.kubevirt.io, field: 'spec.volumes[].dataVolume.name', to: DataVolume.cdi.kubevirt.io, optional: true}
  - {from: VirtualMachineInstance.kubevirt.io, field: 'spec.volumes[].cloudInitNoCloud.secretRef.name', to: Secret}
  - {from: VirtualMachineInstance.kubevirt.io, field: status.nodeName, to: Node}
  - {from: VirtualMachineInstanceMigration.kubevirt.io, field: spec.vmiName, to: VirtualMachineInstance.kubevirt.io, optional: true}
  - {from: DataVolume.cdi.kubevirt.io, field: spec.sourceRef.name, to: DataSource.cdi.kubevirt.io}
  - {from: DataVolume.cdi.kubevirt.io, field: spec.storage.storageClassName, to: StorageClass}
  - {from: DataVolume.cdi.kubevirt.io, field: spec.pvc.storageClassName, to: StorageClass}
  - {from: DataVolume.cdi.kubevirt.io, field: spec.source.http.certConfigMap, to: ConfigMap}
  - {from: DataVolume.cdi.kubevirt.io, field: spec.source.registry.certConfigMap, to: ConfigMap}

dependencies:
  - {from: HyperConverged.hco.kubevirt.io, on: KubeVirt.kubevirt.io}
  - {from: HyperConverged.hco.kubevirt.io, on: SSP.ssp.kubevirt.io}
  - {from: HyperConverged.hco.kubevirt.io, on: CDI.cdi.kubevirt.io, anywhere: true}
  - {from: HyperConverged.hco.kubevirt.io, on: NetworkAddonsConfig.networkaddonsoperator.network.kubevirt.io, anywhere: true}
  - {from: KubeVirt.kubevirt.io, on: Deployment, name: virt-api}
  - {from: KubeVirt.kubevirt.io, on: Deployment, name: virt-controller}
  - {from: KubeVirt.kubevirt.io, on: DaemonSet, name: virt-handler}
  - {from: VirtualMachineInstance.kubevirt.io, on: KubeVirt.kubevirt.io, anywhere: true}
  - {from: DataVolume.cdi.kubevirt.io, on: CDI.cdi.kubevirt.io, anywhere: true}

layout:
  - {path: 'namespaces/{namespace}/crs/*/*.yaml', as: objects}
  - {path: 'namespaces/{namespace}/vms/*/*.log', as: journal, unit: qemu}
  - {path: 'namespaces/{namespace}/vms/*/*.{command}.txt', as: output}
  - {path: 'namespaces/{namespace}/vms/*/*.{command}.xml', as: output}
  - {path: 'nodes/{node}/*_logs_{unit}', as: journal}
  - {path: 'webhooks/validating/*/*.yaml', as: objects}
  - {path: 'webhooks/mutating/*/*.yaml', as: objects}
  - {path: 'virtualization/running_vms_count.txt', as: output}

noise:
  - messages: ['Guest agent is not responding|QEMU guest agent is not connected']
    containers: [compute, virt-handler]
    because: The agent is optional, and the launcher asks for it all the same.
  - messages: [Connecting to libvirt daemon failed]
    containers: [compute]
    because: The launcher polls for libvirt while that starts.
  - messages: ['the object has been modified; please apply your changes']
    because: Several controllers write the same resources, and each retries.
