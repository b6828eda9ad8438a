format: 1
id: odf-too-few-nodes
title: Data Foundation has too few storage nodes
severity: error
explanation: >-
  The StorageCluster needs three labelled nodes, and Rook one node for each monitor. With fewer, nothing is
  deployed or updated. A replaced node comes back without the label.
remedy: >-
  List the storage nodes with `oc get nodes -l cluster.ocs.openshift.io/openshift-storage`, and label a further
  one with `oc label node <node> cluster.ocs.openshift.io/openshift-storage=`.
risk: disruptive
references:
  - red-hat-storage/ocs-operator internal/controller/storagecluster/topology.go
  - rook/rook pkg/operator/ceph/cluster/cluster.go

select:
  - messages:
      - 'not enough nodes found: expected (?<wanted>\d+), found (?<found>\d+)'
      - 'cannot start (?<wanted>\d+) mons on (?<found>\d+) node\(s\)'
    channels: [logs, events, statuses]
    evidence:
      - label: too few nodes qualify
  - objects: StorageCluster.ocs.openshift.io
    let:
      said: condition('ReconcileComplete').message
      wanted: said.extract(r'(?i)not enough nodes found. expected (\d+)')
      found: said.extract(r'found (\d+)')
    when: wanted != ''
    evidence:
      - {field: said, label: too few nodes qualify}

finding:
  subject: The storage nodes
  title: Data Foundation needs {{ wanted }} storage nodes, and has {{ found }}
  breaks: object

tests:
  - name: a replaced node lacks the label
    objects:
      - apiVersion: ocs.openshift.io/v1
        kind: StorageCluster
        metadata: {name: ocs-storagecluster, namespace: openshift-storage}
        status: {phase: Error, conditions: [{type: ReconcileComplete, status: 'False', reason: ReconcileFailed, message: 'Error while reconciling: Not enough nodes found: Expected 3, found 2'}]}
    expect: error
    says: ['needs 3 storage nodes, and has 2']
  - name: the node was labelled since
    logs:
      - {container: openshift-storage/ocs-operator-1/ocs-operator, lines: ['not enough nodes found: expected 3, found 2'], repeat: 9, from: 3h, until: 2h}
    expect: recovered
