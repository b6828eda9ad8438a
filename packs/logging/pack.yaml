format: 1
name: logging
title: Logging
covers: >-
  Log forwarders and their Vector or Fluentd collectors, from invalid settings to outputs that fail; Loki's storage,
  write-ahead log, ring and limits; Elasticsearch's disks, shards, masters and memory. Reads the logging must-gather.
references:
  - openshift/cluster-logging-operator must-gather (master, release-6.2 and release-5.9)
  - openshift/cluster-logging-operator api/observability/v1
  - grafana/loki operator/api/loki/v1/lokistack_types.go
  - openshift/elasticsearch-operator apis/logging/v1/elasticsearch_types.go

products:
  - name: Logging
    namespaces: [openshift-logging]
    groups: [logging.openshift.io, observability.openshift.io, loki.grafana.com]
    component: Logging

health:
  # These two are False while their annotations are fine.
  - kind: ClusterLogForwarder.observability.openshift.io
    ignore_conditions: ['*/LogLevel', '*/MaxUnavailableAnnotation']
  - kind: ClusterLogForwarder.observability.openshift.io
    field: spec.managementState
    suspended: [Unmanaged]
  # An old schema and a lone ingester are advice.
  - kind: LokiStack.loki.grafana.com
    ignore_conditions: [Warning]
  - kind: Elasticsearch.logging.openshift.io
    field: status.cluster.status
    healthy: [green]
    degraded: [yellow]
    failed: [red]
    ignore_conditions: ['*Ignored']

edges:
  - {from: ClusterLogForwarder.observability.openshift.io, field: spec.serviceAccount.name, to: ServiceAccount}
  - {from: ClusterLogForwarder.observability.openshift.io, field: 'spec.outputs[].lokiStack.target.name', to: LokiStack.loki.grafana.com}
  - {from: ClusterLogForwarder.observability.openshift.io, field: 'spec.outputs[].tls.ca.configMapName', to: ConfigMap}
  - {from: ClusterLogForwarder.logging.openshift.io, field: 'spec.outputs[].secret.name', to: Secret}
  - {from: ClusterLogging.logging.openshift.io, field: spec.logStore.lokistack.name, to: LokiStack.loki.grafana.com}
  - {from: LokiStack.loki.grafana.com, field: spec.storage.secret.name, to: Secret}
  - {from: LokiStack.loki.grafana.com, field: spec.storage.tls.caName, to: ConfigMap}
  - {from: LokiStack.loki.grafana.com, field: spec.storageClassName, to: StorageClass}
  - {from: LokiStack.loki.grafana.com, field: 'status.components[].Pending[]', to: Pod, optional: true}
  - {from: LokiStack.loki.grafana.com, field: 'status.components[].Running[]', to: Pod, optional: true}
  - {from: LokiStack.loki.grafana.com, field: 'status.components[].Failed[]', to: Pod, optional: true}
  - {from: Elasticsearch.logging.openshift.io, field: 'status.nodes[].deploymentName', to: Deployment, optional: true}

dependencies:
  - {from: ClusterLogging.logging.openshift.io, on: Elasticsearch.logging.openshift.io}
  - {from: ClusterLogging.logging.openshift.io, on: ClusterLogForwarder.logging.openshift.io}
  - {from: Kibana.logging.openshift.io, on: Elasticsearch.logging.openshift.io}

layout:
  - {path: 'namespaces/{namespace}/core/pods/{pod}/{container}/logs/current.log', as: log}
  - {path: 'namespaces/{namespace}/core/pods/{pod}/{container}/logs/previous.log', as: previous-log}
  - {path: cluster-logging/lokistack/lokistack_cr.yaml, as: objects}
  - {path: cluster-logging/es/elasticsearch_cr.yaml, as: objects}
  - {path: cluster-logging/kibana/cr, as: objects}
  - {path: cluster-logging/clo/deployment, as: objects}
  - {path: 'cluster-logging/install/subscription-*', as: objects}
  - {path: 'cluster-logging/install/install_plan-*', as: objects}
  # The stored logs of other programs, and node statistics.
  - {path: 'cluster-logging/es/cluster-elasticsearch/*.json', as: skip}
  - {path: 'cluster-logging/es/cluster-elasticsearch/{command}.cat', as: output, namespace: openshift-logging}
  - {path: 'cluster-logging/es/*-storage', as: output, command: df, namespace: openshift-logging}

noise:
  - messages: [ignoring file too small to fingerprint, Failed to annotate event with (pod|namespace) metadata]
    containers: [collector]
    because: A container's log can be nearly empty, and can outlive its pod.
  - messages: ['Watcher Stream received an error.*(too old resource version|Expired)', 'is being suppressed to avoid flooding', 'has been suppressed \d+ times']
    containers: [collector]
    because: Vector renews a watch that has expired, and counts the lines that it leaves out.
  - messages: [context canceled]
    containers: [loki-querier, loki-query-frontend]
    because: A query is cancelled when it has enough lines, or its user leaves the page.
  - messages: [entry too far behind, has timestamp too old]
    containers: [loki-distributor, loki-ingester]
    because: A collector that starts reads old files too, and Loki declines what is past its window.
