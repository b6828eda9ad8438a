tests:
  - name: Vector forwards to a LokiStack
    objects:
      - apiVersion: observability.openshift.io/v1
        kind: ClusterLogForwarder
        metadata: {namespace: openshift-logging, name: collector, creationTimestamp: ago(9d)}
        spec:
          managementState: Managed
          serviceAccount: {name: collector}
          outputs: [{name: lokistack, type: lokiStack, lokiStack: {target: {name: logging-loki, namespace: openshift-logging}}}]
        status:
          conditions:
            - {type: observability.openshift.io/Authorized, status: 'True', reason: ClusterRolesExist, message: 'permitted to collect log types: [application infrastructure]'}
            - {type: observability.openshift.io/Valid, status: 'True', reason: ValidationSuccess}
            - {type: Ready, status: 'True', reason: ReconciliationComplete, lastTransitionTime: ago(9d)}
          outputConditions: [{type: observability.openshift.io/ValidOutput-lokistack, status: 'True', reason: ValidationSuccess, message: output "lokistack" is valid}]
      - apiVersion: loki.grafana.com/v1
        kind: LokiStack
        metadata: {namespace: openshift-logging, name: logging-loki, creationTimestamp: ago(9d)}
        spec: {size: 1x.small, storage: {secret: {name: loki-s3, type: s3}}}
        status:
          components: {ingester: {Failed: [], Pending: [], Running: [], Ready: [logging-loki-ingester-0, logging-loki-ingester-1]}}
          conditions:
            - {type: Degraded, status: 'False', reason: MissingObjectStorageSecret, message: Missing object storage secret, lastTransitionTime: ago(9d)}
            - {type: Pending, status: 'False', reason: PendingComponents, message: One or more LokiStack components pending on dependencies, lastTransitionTime: ago(9d)}
            - {type: Ready, status: 'True', reason: ReadyComponents, message: All components ready, lastTransitionTime: ago(9d)}
            - {type: Warning, status: 'True', reason: StorageNeedsSchemaUpdate, message: The schema configuration does not contain the most recent schema version and needs an update, lastTransitionTime: ago(1d)}
      - {kind: Pod, metadata: {namespace: openshift-logging, name: collector-x2k4p}, status: &ready {phase: Running, conditions: [{type: Ready, status: 'True'}]}}
      - {kind: Pod, metadata: {namespace: openshift-logging, name: logging-loki-querier-0}, status: *ready}
      - {kind: Pod, metadata: {namespace: openshift-logging, name: logging-loki-ingester-0}, status: *ready}
    logs:
      - container: openshift-logging/collector-x2k4p/collector
        repeat: 30
        lines:
          - 'WARN vector::internal_events::file::source: Currently ignoring file too small to fingerprint. file=/var/log/pods/shop_web-0_1a/init/0.log'
          - 'ERROR source{component_kind="source" component_id=input_application_container component_type=kubernetes_logs}: vector::internal_events::kubernetes_logs: Failed to annotate event with pod metadata. error_type="reader_failed"'
      - container: openshift-logging/logging-loki-querier-0/loki-querier
        repeat: 30
        lines: ['level=error caller=scheduler_processor.go:111 msg="error processing requests from scheduler" err="rpc error: code = Canceled desc = context canceled"']
      - container: openshift-logging/logging-loki-ingester-0/loki-ingester
        repeat: 30
        lines: ['level=info caller=flush.go:167 msg="flushing stream" user=infrastructure immediate=false num_chunks=1']
  - name: Elasticsearch is green, in the plug-in's own files
    objects:
      - apiVersion: logging.openshift.io/v1
        kind: ClusterLogging
        metadata: {namespace: openshift-logging, name: instance}
        status: {conditions: [{type: Ready, status: 'True'}, {type: CollectorDeadEnd, status: 'False'}]}
    files:
      cluster-logging/es/elasticsearch_cr.yaml: |
        apiVersion: logging.openshift.io/v1
        kind: Elasticsearch
        metadata: {namespace: openshift-logging, name: elasticsearch}
        status:
          cluster: {status: green, numNodes: 3, unassignedShards: 0}
          conditions: [{type: StorageSizeChangeIgnored, status: 'True', message: Resizing the storage for a custom resource is not supported}]
          nodes: [{deploymentName: elasticsearch-cdm-a-1, upgradeStatus: {}}]
          pods: {master: {failed: [], notReady: [], ready: [elasticsearch-cdm-a-1-0]}}
          shardAllocationEnabled: all
      cluster-logging/es/elasticsearch-cdm-a-1-0-storage: |
        Filesystem      Size  Used Avail Use% Mounted on
        /dev/nvme1n1    197G   95G  102G  49% /elasticsearch/persistent
      cluster-logging/es/cluster-elasticsearch/health.cat: |
        epoch      timestamp cluster       status node.total node.data shards pri relo init unassign
        1700000000 22:13:20  elasticsearch green           3         3     22  11    0    0        0
      cluster-logging/es/cluster-elasticsearch/latest_documents.json: |
        {"hits": {"hits": [{"_source": {"message": "panic: runtime error: index out of range"}}]}}
