tests:
  - name: a hub with a running, a hibernating and a hosted cluster, and a spare host
    version: 4.18.9
    objects:
      - apiVersion: operator.open-cluster-management.io/v1
        kind: MultiClusterHub
        metadata: {name: multiclusterhub, namespace: open-cluster-management}
        status:
          phase: Running
          conditions: [{type: Complete, status: 'True', reason: ComponentsAvailable, message: All hub components ready.}]
          components: {search-api: {name: search-api, kind: Deployment, type: Available, status: 'True', reason: MinimumReplicasAvailable}}
      - apiVersion: cluster.open-cluster-management.io/v1
        kind: ManagedCluster
        metadata: {name: edge}
        spec: {hubAcceptsClient: true}
        status:
          conditions:
            - &imported {type: ManagedClusterImportSucceeded, status: 'True', reason: ManagedClusterImported, lastTransitionTime: ago(30d)}
            - {type: ManagedClusterJoined, status: 'True', reason: ManagedClusterJoined, lastTransitionTime: ago(30d)}
            - {type: ManagedClusterConditionAvailable, status: 'True', reason: ManagedClusterAvailable, lastTransitionTime: ago(9d)}
            - {type: ManagedClusterConditionClockSynced, status: 'True', reason: ManagedClusterClockSynced, lastTransitionTime: ago(30d)}
      - apiVersion: hive.openshift.io/v1
        kind: ClusterDeployment
        metadata: {name: edge, namespace: edge, creationTimestamp: ago(30d)}
        spec: {installed: true, powerState: Running}
        status:
          powerState: Running
          conditions:
            - {type: Ready, status: 'True', reason: Running, lastTransitionTime: ago(9d)}
            - {type: Hibernating, status: 'False', reason: ResumingOrRunning, lastTransitionTime: ago(9d)}
            - {type: Unreachable, status: 'False', reason: ClusterReachable, lastTransitionTime: ago(9d)}
            - {type: Provisioned, status: 'True', reason: Provisioned, lastTransitionTime: ago(30d)}
            - {type: ProvisionFailed, status: 'False', reason: ProvisionSucceeded, lastTransitionTime: ago(30d)}
            - {type: AWSPrivateLinkReady, status: Unknown, reason: Initialized, message: Condition Initialized, lastTransitionTime: ago(30d)}
            - {type: DNSNotReady, status: Unknown, reason: Initialized, message: Condition Initialized, lastTransitionTime: ago(30d)}
            - {type: ControlPlaneCertificateNotFound, status: 'False', reason: ControlPlaneCertificatesFound, lastTransitionTime: ago(30d)}
      - apiVersion: cluster.open-cluster-management.io/v1
        kind: ManagedCluster
        metadata: {name: lab}
        status: {conditions: [*imported, {type: ManagedClusterConditionAvailable, status: Unknown, reason: ManagedClusterLeaseUpdateStopped, message: &stopped Registration agent stopped updating its lease., lastTransitionTime: ago(8h)}]}
      - apiVersion: addon.open-cluster-management.io/v1alpha1
        kind: ManagedClusterAddOn
        metadata: {name: work-manager, namespace: lab}
        status: {conditions: [{type: Available, status: Unknown, reason: ManagedClusterLeaseUpdateStopped, message: *stopped, lastTransitionTime: ago(8h)}]}
      - apiVersion: hive.openshift.io/v1
        kind: ClusterDeployment
        metadata: {name: lab, namespace: lab, creationTimestamp: ago(30d)}
        spec: {installed: true, powerState: Hibernating}
        status:
          powerState: Hibernating
          conditions:
            - {type: Hibernating, status: 'True', reason: Hibernating, lastTransitionTime: ago(8h)}
            - {type: Ready, status: 'False', reason: StoppingOrHibernating, lastTransitionTime: ago(8h)}
            - {type: Unreachable, status: 'True', reason: ErrorConnectingToCluster, message: i/o timeout, lastTransitionTime: ago(8h)}
      - apiVersion: policy.open-cluster-management.io/v1
        kind: Policy
        metadata: {name: policies.limits, namespace: edge}
        status: {compliant: Compliant, details: [{compliant: Compliant, history: [{lastTimestamp: ago(9d), message: 'Compliant; notification - limitranges [default] found as specified'}]}]}
      - apiVersion: agent-install.openshift.io/v1beta1
        kind: Agent
        metadata: {name: 1a, namespace: hosts, creationTimestamp: ago(30d)}
        status:
          conditions:
            - {type: Connected, status: 'True', reason: AgentIsConnected, lastTransitionTime: ago(30d)}
            - {type: Installed, status: 'False', reason: InstallationNotStarted, message: The installation has not yet started, lastTransitionTime: ago(30d)}
            - {type: Bound, status: 'False', reason: Unbound, message: The agent is not bound to any cluster deployment, lastTransitionTime: ago(30d)}
      - apiVersion: hypershift.openshift.io/v1beta1
        kind: HostedCluster
        metadata: {name: blue, namespace: clusters, creationTimestamp: ago(30d)}
        status:
          conditions:
            - {type: Available, status: 'True', reason: AsExpected, lastTransitionTime: ago(30d)}
            - {type: Degraded, status: 'False', reason: AsExpected, lastTransitionTime: ago(30d)}
            - {type: EtcdAvailable, status: 'True', reason: QuorumAvailable, lastTransitionTime: ago(30d)}
            - {type: ValidAWSKMSConfig, status: Unknown, reason: StatusUnknown, message: AWS KMS is not configured, lastTransitionTime: ago(30d)}
            - {type: ExternalDNSReachable, status: Unknown, reason: StatusUnknown, message: External DNS is not configured, lastTransitionTime: ago(30d)}
            - {type: ClusterVersionRetrievedUpdates, status: 'False', reason: NoChannel, message: The update channel has not been configured., lastTransitionTime: ago(30d)}
      - apiVersion: hypershift.openshift.io/v1beta1
        kind: NodePool
        metadata: {name: spare, namespace: clusters, creationTimestamp: ago(30d)}
        spec: {clusterName: blue, replicas: 0}
        status:
          conditions:
            - {type: AutoscalingEnabled, status: 'False', reason: AsExpected, lastTransitionTime: ago(30d)}
            - {type: AllMachinesReady, status: 'False', reason: NotFound, message: No Machines are created, lastTransitionTime: ago(30d)}
            - {type: ReachedIgnitionEndpoint, status: 'False', reason: ignitionNotReached, lastTransitionTime: ago(30d)}
  - name: a managed cluster
    version: 4.18.9
    objects:
      - apiVersion: operator.open-cluster-management.io/v1
        kind: Klusterlet
        metadata: {name: klusterlet}
        status:
          conditions:
            - {type: Applied, status: 'True', reason: KlusterletApplied, lastTransitionTime: ago(30d)}
            - {type: HubConnectionDegraded, status: 'False', reason: HubConnectionFunctional, lastTransitionTime: ago(30d)}
            - {type: Available, status: 'True', reason: KlusterletAvailable, lastTransitionTime: ago(30d)}
