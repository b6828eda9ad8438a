format: 1
name: data-foundation
title: Data Foundation
covers: >-
  Ceph's health checks, from the CephCluster or from `ceph status` and `ceph health detail`; the disks, stores
  and keys of Rook's daemons; volumes that the Ceph CSI driver cannot provision or mount; and NooBaa's backing
  stores.
references:
  - red-hat-storage/odf-must-gather collection-scripts
  - rook/rook pkg/apis/ceph.rook.io/v1/types.go
  - noobaa/noobaa-operator pkg/backingstore/reconciler.go

# The rules link through parts of Ceph that no resource stands for, written as `Ceph.ceph.rook.io PART`:
#   clocks, disks, monitors, OSDs   what the daemons need in order to run
#   replicas, recovery              every copy being there, and room to make new ones
#   redundancy                      Ceph being able to spare a daemon
#   pools, requests, filesystem     reads and writes working, being prompt, and CephFS serving
products:
  - name: Rook
    namespaces: [openshift-storage, openshift-storage-extended, rook-ceph, rook-ceph-external]
    groups: [ceph.rook.io]
    component: The Data Foundation team, for Rook and Ceph
    layer: services
  - name: The Data Foundation operators
    groups: [ocs.openshift.io, odf.openshift.io]
    component: The Data Foundation team, for its operators
    layer: services
  - name: Ceph CSI
    namespaces: [openshift-storage-client, 'ceph-csi*']
    groups: [csi.ceph.io]
    component: The Data Foundation team, for the CSI driver
    layer: services
  - name: NooBaa
    namespaces: [noobaa]
    groups: [noobaa.io]
    component: The Data Foundation team, for the Multicloud Object Gateway
    layer: services

health:
  - kind: CephCluster.ceph.rook.io
    field: status.ceph.health
    degraded: [HEALTH_WARN]
    failed: [HEALTH_ERR]
    message: status.ceph.details[].message
  - kind: StorageCluster.ocs.openshift.io
    field: status.phase
    # The operator serves one StorageCluster, and marks any other so.
    suspended: [Ignored]

edges:
  - {from: CephCluster.ceph.rook.io, field: 'spec.storage.storageClassDeviceSets[].volumeClaimTemplates[].spec.storageClassName', to: StorageClass}
  - {from: CephCluster.ceph.rook.io, field: spec.security.kms.tokenSecretName, to: Secret}
  - {from: StorageCluster.ocs.openshift.io, field: 'spec.storageDeviceSets[].dataPVCTemplate.spec.storageClassName', to: StorageClass}
  - {from: CephObjectStoreUser.ceph.rook.io, field: spec.store, to: CephObjectStore.ceph.rook.io}
  - {from: CephFilesystemSubVolumeGroup.ceph.rook.io, field: spec.filesystemName, to: CephFilesystem.ceph.rook.io}
  - {from: CephBlockPoolRadosNamespace.ceph.rook.io, field: spec.blockPoolName, to: CephBlockPool.ceph.rook.io}
  - {from: BackingStore.noobaa.io, field: spec.awsS3.secret.name, to: Secret}
  - {from: BackingStore.noobaa.io, field: spec.s3Compatible.secret.name, to: Secret}
  - {from: BackingStore.noobaa.io, field: spec.azureBlob.secret.name, to: Secret}
  - {from: BackingStore.noobaa.io, field: spec.googleCloudStorage.secret.name, to: Secret}
  - {from: BucketClass.noobaa.io, field: 'spec.placementPolicy.tiers[].backingStores[]', to: BackingStore.noobaa.io}

dependencies:
  - {from: StorageSystem.odf.openshift.io, on: StorageCluster.ocs.openshift.io}
  - {from: StorageCluster.ocs.openshift.io, on: CephCluster.ceph.rook.io}
  - {from: StorageCluster.ocs.openshift.io, on: NooBaa.noobaa.io}
  - {from: CephBlockPool.ceph.rook.io, on: CephCluster.ceph.rook.io}
  - {from: CephFilesystem.ceph.rook.io, on: CephCluster.ceph.rook.io}
  - {from: CephObjectStore.ceph.rook.io, on: CephCluster.ceph.rook.io}
  - {from: NooBaa.noobaa.io, on: CephObjectStoreUser.ceph.rook.io}
  - {from: NooBaa.noobaa.io, on: StatefulSet, name: noobaa-db-pg}
  - {from: NooBaa.noobaa.io, on: StatefulSet, name: noobaa-core}
  - {from: BackingStore.noobaa.io, on: NooBaa.noobaa.io}
  - {from: ObjectBucketClaim.objectbucket.io, on: NooBaa.noobaa.io, anywhere: true}

telltales:
  - {of: CephCluster.ceph.rook.io, phrases: [cephcluster error, 'rados: ret=', no mds server is up]}

layout:
  # These hold keys, or the past, which must not be read as the state at the collection.
  - {path: 'ceph/must_gather_commands*/ceph_auth_*', as: skip}
  - {path: 'ceph/must_gather_commands/ceph_log_last_*', as: journal, unit: ceph}
  - {path: 'ceph/must_gather_commands/{command}', as: output}
  # The same commands again as JSON, and the gather's own debug logs.
  - {path: 'ceph/must_gather_commands_json_output/*', as: skip}
  - {path: 'ceph/logs/gather-*', as: skip}
  - {path: 'ceph_logs/kernel_{node}/*', as: journal, unit: kernel}
  - {path: 'ceph_logs/journal_{node}/*', as: journal}
  - {path: 'ceph_logs/ceph_daemon_log_{node}/**/{unit}.log', as: journal}
  - {path: 'noobaa/logs/{namespace}/{pod}.log', as: log, container: all}
  - {path: 'noobaa/raw_output/status', as: output, command: noobaa_status}
  - {path: 'noobaa/raw_output/obc_list', as: output, command: noobaa_obc_list}
  - {path: 'oc_output/storagecluster.yaml', as: objects}
  - {path: 'oc_output/storageconsumer.yaml', as: objects}

noise:
  - messages: ['the object has been modified; please apply your changes']
    because: Several controllers write the same resources, and each retries.
  - messages: ['\b4 rocksdb: +(?:Options\.|\[db/|EVENT_LOG)']
    containers: [mon, osd]
    because: At level 4, RocksDB prints its options and compactions, whose names hold words such as `error`.
  - messages: ['\bI \| cephosd: skipping device']
    containers: [provision]
    because: Rook passes over each system disk and each disk that is already an OSD.
