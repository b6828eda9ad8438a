tests:
  - name: a running, a stopped and a migrated machine, and templates without images
    version: 4.18.9
    objects:
      - apiVersion: hco.kubevirt.io/v1beta1
        kind: HyperConverged
        metadata: {name: kubevirt-hyperconverged, namespace: openshift-cnv}
        status:
          conditions: &deployed
            - {type: Available, status: 'True', lastTransitionTime: ago(9d)}
            - {type: Progressing, status: 'False', lastTransitionTime: ago(9d)}
            - {type: Degraded, status: 'False', lastTransitionTime: ago(9d)}
      - {apiVersion: kubevirt.io/v1, kind: KubeVirt, metadata: {name: kubevirt-kubevirt-hyperconverged, namespace: openshift-cnv}, spec: {configuration: {evictionStrategy: LiveMigrate}}, status: {phase: Deployed, conditions: *deployed}}
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachine
        metadata: {name: db, namespace: shop, creationTimestamp: ago(9d)}
        spec: {runStrategy: Always, template: {spec: {volumes: [{name: root, dataVolume: {name: db}}]}}}
        status:
          printableStatus: Running
          ready: true
          conditions: &running
            - {type: Ready, status: 'True', lastTransitionTime: ago(9d)}
            - {type: LiveMigratable, status: 'True'}
            - {type: StorageLiveMigratable, status: 'True'}
            - {type: DataVolumesReady, status: 'True', reason: AllDVsReady}
          volumeSnapshotStatuses: [{name: cloudinit, enabled: false, reason: 'Snapshot is not supported for this volumeSource type [cloudinit]'}]
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachineInstance
        metadata: {name: db, namespace: shop, creationTimestamp: ago(9d)}
        status: {phase: Running, conditions: *running, migrationState: {completed: true, sourceNode: worker-0, targetNode: worker-1, endTimestamp: ago(2h)}}
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachineInstanceMigration
        metadata: {name: kubevirt-evacuation-a, generateName: kubevirt-evacuation-, namespace: shop, creationTimestamp: ago(3h)}
        spec: {vmiName: db}
        status: {phase: Failed, migrationState: {completed: true, failed: true, startTimestamp: ago(3h), endTimestamp: ago(170m), failureReason: Live migration is not completed after 1200 seconds and has been aborted}}
      - {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstanceMigration, metadata: {name: kubevirt-evacuation-b, generateName: kubevirt-evacuation-, namespace: shop, creationTimestamp: ago(130m)}, spec: {vmiName: db}, status: {phase: Succeeded, migrationState: {completed: true, startTimestamp: ago(130m), endTimestamp: ago(2h)}}}
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachineInstance
        metadata: {name: render, namespace: shop, creationTimestamp: ago(9d)}
        spec: {evictionStrategy: None}
        status:
          phase: Running
          conditions:
            - {type: Ready, status: 'True', lastTransitionTime: ago(9d)}
            - {type: LiveMigratable, status: 'False', reason: HostDeviceNotLiveMigratable, message: VMI uses a PCI host devices}
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachine
        metadata: {name: spare, namespace: shop, creationTimestamp: ago(9d)}
        spec: {runStrategy: Halted}
        status: {printableStatus: Stopped, conditions: [{type: Ready, status: 'False', reason: VMINotExists, message: VMI does not exist, lastTransitionTime: ago(9d)}]}
      - apiVersion: cdi.kubevirt.io/v1beta1
        kind: DataVolume
        metadata: {name: db, namespace: shop, creationTimestamp: ago(9d)}
        status: {phase: Succeeded, conditions: [{type: Bound, status: 'True'}, {type: Ready, status: 'True'}, {type: Running, status: 'False', reason: Completed, message: Import Complete}]}
      - apiVersion: cdi.kubevirt.io/v1beta1
        kind: DataVolume
        metadata: {name: spare, namespace: shop, creationTimestamp: ago(9d)}
        status: {phase: PendingPopulation, conditions: [{type: Bound, status: 'False', reason: Pending, message: PVC spare Pending, lastTransitionTime: ago(9d)}, {type: Ready, status: 'False', lastTransitionTime: ago(9d)}]}
      - apiVersion: cdi.kubevirt.io/v1beta1
        kind: DataSource
        metadata: {name: win11, namespace: openshift-virtualization-os-images, creationTimestamp: ago(9d)}
        status: {conditions: [{type: Ready, status: 'False', reason: NotFound, message: PVC not found, lastTransitionTime: ago(9d)}]}
      - kind: Pod
        metadata: {name: virt-launcher-db-a, namespace: shop, annotations: {kubevirt.io/domain: db}}
        status: {phase: Succeeded, containerStatuses: [{name: compute, state: {terminated: {reason: Completed, exitCode: 0}}}]}
      - kind: Pod
        metadata: {name: virt-launcher-db-b, namespace: shop, labels: {kubevirt.io/migrationJobUID: 1a}, annotations: {kubevirt.io/domain: db}}
        status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(2h)}]}
    logs:
      - {container: shop/virt-launcher-db-b/compute, repeat: 60, lines: ['{"component":"virt-launcher","level":"error","msg":"Guest agent is not responding: QEMU guest agent is not connected"}']}
    files:
      namespaces/shop/vms/db/virt-launcher-db-b.domjobinfo.txt: 'Job type:         None'
      virtualization/running_vms_count.txt: '2'
