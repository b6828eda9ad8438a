format: 1
id: elasticsearch-spec-invalid
title: The Elasticsearch operator rejects the cluster's shape
severity: error
explanation: >-
  The operator does not reconcile a cluster whose redundancy policy needs more data nodes than it has, or whose number
  of masters or data nodes is invalid.
remedy: >-
  Make nodeCount and redundancyPolicy agree with `oc -n {{ namespace }} edit clusterlogging instance`. Any policy but
  ZeroRedundancy needs two nodes or more. Add nodes rather than remove them: with ZeroRedundancy, a node that goes
  takes the only copy of its logs.
risk: disruptive
references:
  - openshift/elasticsearch-operator apis/logging/v1/elasticsearch_types.go
  - openshift/elasticsearch-operator internal/elasticsearch/status.go

select:
  - objects: Elasticsearch.logging.openshift.io
    each: conditions
    when: item.type.startsWith('Invalid') && item.status == 'True'
    evidence:
      - {field: item.message, label: the operator stops here}

finding:
  title: Elasticsearch in {{ namespace }} is not reconciled, because of {{ item.type }}
  breaks: object

tests:
  - name: one node cannot hold a replica
    objects:
      - apiVersion: logging.openshift.io/v1
        kind: Elasticsearch
        metadata: {namespace: openshift-logging, name: elasticsearch}
        status: {conditions: [{type: InvalidRedundancy, status: 'True', message: Wrong RedundancyPolicy selected. Choose different RedundancyPolicy or add more nodes with data roles}]}
    expect: error
  - name: a change that is merely ignored
    objects:
      - {apiVersion: logging.openshift.io/v1, kind: Elasticsearch, metadata: {namespace: openshift-logging, name: elasticsearch}, status: {conditions: [{type: StorageSizeChangeIgnored, status: 'True'}]}}
    expect: quiet
