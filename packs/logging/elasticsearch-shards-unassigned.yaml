format: 1
id: elasticsearch-shards-unassigned
title: Elasticsearch has primary shards that no node holds
severity: error
role: symptom
explanation: >-
  A red cluster cannot write to or search the indices whose primary shards are unassigned. The usual causes are a node
  that left, a full disk, and allocation that an interrupted restart left switched off. It is harmless while a
  restarted node recovers its shards.
remedy: >-
  Ask why with `oc -n {{ namespace }} exec -c elasticsearch {{ pod }} -- es_util --query=_cluster/allocation/explain`,
  and bring back any node that is missing. Keep the red indices until then: their data returns with the node.
risk: disruptive
references:
  - openshift/elasticsearch-operator docs/alerts.md
  - openshift/cluster-logging-operator must-gather/collection-scripts/gather_logstore_resources (release-5.9)

select:
  - objects: Elasticsearch.logging.openshift.io
    let:
      pod: object.status.pods.master.ready[0]
    when: object.status.cluster.status == 'red'
    evidence:
      - {field: object.status.cluster.status, label: some primary shards are unassigned}
      - {field: object.status.cluster.unassignedShards, label: 'unassigned shards, with replicas'}
      - {field: object.status.shardAllocationEnabled, label: which shards may be assigned}
    finding:
      notes: "{{ object.status.shardAllocationEnabled == 'none' ? 'Shard allocation is switched off.' : '' }}"
      variants:
        - when: object.status.cluster.initializingShards > 0
          severity: warning
  - messages: '^(?P<index>\S+) +\d+ +p +UNASSIGNED +(?P<why>\w+).*'
    channels: outputs
    containers: unassigned_shards
    keyed_by: []
    when: "!(why in ['INDEX_CREATED', 'CLUSTER_RECOVERED'])"
    evidence:
      - label: no node holds this primary shard
    finding:
      notes: A primary shard of {{ index }} is unassigned, with the reason {{ why }}.

finding:
  subject: Elasticsearch's shards
  title: Elasticsearch is red, because primary shards are unassigned
  breaks: Elasticsearch.logging.openshift.io {{ namespace ?? 'openshift-logging' }}/elasticsearch
  suspects: Elasticsearch.logging.openshift.io {{ namespace ?? 'openshift-logging' }}/elasticsearch

tests:
  - name: allocation was left off
    objects:
      - apiVersion: logging.openshift.io/v1
        kind: Elasticsearch
        metadata: {namespace: openshift-logging, name: elasticsearch}
        status: {cluster: {status: red, unassignedShards: 14, initializingShards: 0}, shardAllocationEnabled: none, pods: {master: {ready: [elasticsearch-cdm-a-1-0]}}}
    expect: error
    says: [switched off, elasticsearch-cdm-a-1-0]
  - name: the plug-in's list of shards
    files:
      cluster-logging/es/cluster-elasticsearch/unassigned_shards.cat: |
        infra-000012 1 r UNASSIGNED NODE_LEFT
        app-000007   0 p UNASSIGNED ALLOCATION_FAILED
    expect: error
    says: [app-000007]
  - name: only replicas are unassigned
    objects:
      - {apiVersion: logging.openshift.io/v1, kind: Elasticsearch, metadata: {namespace: openshift-logging, name: elasticsearch}, status: {cluster: {status: yellow, unassignedShards: 3}}}
    expect: quiet
