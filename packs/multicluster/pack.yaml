format: 1
name: multicluster
title: ACM, Hive and hosted control planes
covers: >-
  Managed clusters that do not join or lose their hub, seen from either side; the hub's components, work,
  policies and backups; installs by Hive and by agents; and hosted control planes with their node pools.
references:
  - stolostron/must-gather collection-scripts
  - openshift/hive apis/hive/v1/clusterdeployment_types.go
  - openshift/hypershift api/hypershift/v1beta1
  - openshift/assisted-service docs/hive-integration/kube-api-conditions.md

products:
  - name: Advanced Cluster Management
    namespaces: ['open-cluster-management*', multicluster-engine]
    groups:
      - addon.open-cluster-management.io
      - cluster.open-cluster-management.io
      - multicluster.openshift.io
      - observability.open-cluster-management.io
      - operator.open-cluster-management.io
      - policy.open-cluster-management.io
      - work.open-cluster-management.io
    component: The Advanced Cluster Management team
  - {name: Hive, namespaces: [hive], groups: [hive.openshift.io, hiveinternal.openshift.io], component: Hive}
  - name: The assisted installer
    groups: [agent-install.openshift.io, extensions.hive.openshift.io]
    component: Installer / Assisted installer
  - {name: HyperShift, namespaces: [hypershift], groups: [hypershift.openshift.io], component: HyperShift}

health:
  - kind: ManagedCluster.cluster.open-cluster-management.io
    field: status.conditions[ManagedClusterConditionAvailable].status
    failed: ['False', Unknown]
  - kind: ClusterDeployment.hive.openshift.io
    field: status.powerState
    suspended: [Hibernating, Stopping, WaitingForMachinesToStop]
  # A spare host waits, unbound and uninstalled, until a cluster claims it.
  - kind: Agent.agent-install.openshift.io
    field: status.conditions[Bound].reason
    suspended: [Unbound]
  - kind: MultiClusterHub.operator.open-cluster-management.io
    field: status.phase
    healthy: [Running]
    failed: [Error, UpdatingBlocked]
  - kind: HostedCluster.hypershift.openshift.io
    ignore_conditions: &advice [ClusterVersionRetrievedUpdates, ExternalDNSReachable, KubeVirtNodesLiveMigratable]
  - kind: HostedControlPlane.hypershift.openshift.io
    ignore_conditions: *advice
  # A pool that is scaled to zero has no machine to be ready.
  - kind: NodePool.hypershift.openshift.io
    field: spec.replicas
    suspended: ['0']

edges:
  - {from: ClusterDeployment.hive.openshift.io, field: spec.pullSecretRef.name, to: Secret}
  - {from: ClusterDeployment.hive.openshift.io, field: spec.clusterInstallRef.name, to: AgentClusterInstall.extensions.hive.openshift.io}
  # Old image sets are pruned, long after the clusters that they installed.
  - {from: ClusterDeployment.hive.openshift.io, field: spec.provisioning.imageSetRef.name, to: ClusterImageSet.hive.openshift.io, optional: true}
  - {from: AgentClusterInstall.extensions.hive.openshift.io, field: spec.imageSetRef.name, to: ClusterImageSet.hive.openshift.io, optional: true}
  - {from: MachinePool.hive.openshift.io, field: spec.clusterDeploymentRef.name, to: ClusterDeployment.hive.openshift.io}
  - {from: ManagedClusterAddOn.addon.open-cluster-management.io, field: metadata.namespace, to: ManagedCluster.cluster.open-cluster-management.io}
  - {from: ManifestWork.work.open-cluster-management.io, field: metadata.namespace, to: ManagedCluster.cluster.open-cluster-management.io}
  - {from: ManagedClusterInfo.internal.open-cluster-management.io, field: metadata.namespace, to: ManagedCluster.cluster.open-cluster-management.io}
  - {from: MultiClusterObservability.observability.open-cluster-management.io, field: spec.storageConfig.metricObjectStorage.name, to: Secret, namespace: open-cluster-management-observability}
  - {from: MultiClusterObservability.observability.open-cluster-management.io, field: spec.storageConfig.storageClass, to: StorageClass}
  - {from: HostedCluster.hypershift.openshift.io, field: spec.pullSecret.name, to: Secret}
  - {from: HostedCluster.hypershift.openshift.io, field: spec.etcd.managed.storage.persistentVolume.storageClassName, to: StorageClass}
  - {from: NodePool.hypershift.openshift.io, field: spec.clusterName, to: HostedCluster.hypershift.openshift.io}
  - {from: NodePool.hypershift.openshift.io, field: 'spec.config[].name', to: ConfigMap}

dependencies:
  - {from: MultiClusterHub.operator.open-cluster-management.io, on: MultiClusterEngine.multicluster.openshift.io, anywhere: true}
  - {from: BackupSchedule.cluster.open-cluster-management.io, on: BackupStorageLocation.velero.io}
  - {from: ClusterProvision.hive.openshift.io, on: ClusterDeployment.hive.openshift.io}
  - {from: HostedControlPlane.hypershift.openshift.io, on: StatefulSet, name: etcd}
  - {from: HostedControlPlane.hypershift.openshift.io, on: Deployment, name: kube-apiserver}
  - {from: HostedControlPlane.hypershift.openshift.io, on: Deployment, name: control-plane-operator}

layout:
  - {path: gather-acm.log, as: output}
  - {path: gather-mce.log, as: output}
  - {path: gather-managed.log, as: output}
  - {path: 'gather-proxy*.log', as: objects}
  - {path: 'Ramen_resources/{command}', as: output}

noise:
  - messages: ['the object has been modified; please apply your changes']
    because: Several controllers write the same resources, and each retries.
