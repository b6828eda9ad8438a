format: 1
id: acm-manifest-not-applied
title: A managed cluster refuses a manifest from the hub
severity: error
explanation: >-
  The work agent applies each manifest of a ManifestWork. The work's own condition says only that one failed;
  the cluster's answer is in that manifest's status. The agent may lack the right, the kind may not exist there,
  or a field may be immutable.
remedy: >-
  Correct the manifest in whatever created ManifestWork {{ name }}, or give cluster {{ namespace }} the kind or
  the right that the message names. Do not delete the ManifestWork, which deletes all that it has applied.
risk: disruptive
references:
  - open-cluster-management-io/ocm pkg/work/spoke/controllers/manifestcontroller/manifestwork_reconciler.go

select:
  - objects: ManifestWork.work.open-cluster-management.io
    each: object.status.resourceStatus.manifests
    let:
      said: item.conditions.filter(it, it.type == 'Applied' && it.status == 'False')[0]
    when: has(said.type)
    evidence:
      - {field: said.message, label: the cluster's answer}

finding:
  title: "Cluster {{ namespace }} refuses {{ item.resourceMeta.kind }} {{ item.resourceMeta.name }}: {{ gist(said.message) }}"
  since: said.lastTransitionTime
  grace: 5m
  breaks: object

tests:
  - name: the kind does not exist there
    objects:
      - apiVersion: work.open-cluster-management.io/v1
        kind: ManifestWork
        metadata: &work {name: widgets, namespace: edge}
        status:
          resourceStatus:
            manifests:
              - &applied {resourceMeta: {kind: Namespace, name: shop}, conditions: [{type: Applied, status: 'True'}]}
              - {resourceMeta: {kind: Widget, name: blue}, conditions: [{type: Applied, status: 'False', lastTransitionTime: ago(1h), message: 'Failed to apply manifest: the server could not find the requested resource'}]}
    expect: error
    says: [Widget blue]
  - name: all are applied
    objects:
      - {apiVersion: work.open-cluster-management.io/v1, kind: ManifestWork, metadata: *work, status: {resourceStatus: {manifests: [*applied]}}}
    expect: quiet
