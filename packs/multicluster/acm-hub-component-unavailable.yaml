format: 1
id: acm-hub-component-unavailable
title: The hub waits for one of its components
severity: error
role: symptom
explanation: >-
  The MultiClusterHub and the MultiClusterEngine stay in their install or update until every component is
  available. Their own conditions do not say which one is not. It is harmless for the first quarter of an hour.
remedy: >-
  See why with `oc -n {{ home }} describe {{ firstOf(part.kind, 'deployment').lowerAscii() }} {{ part.name }}`.
  Do not delete the {{ kind }} to start again, which uninstalls the hub.
risk: read-only
references:
  - stolostron/multiclusterhub-operator api/v1/multiclusterhub_types.go
  - stolostron/rhacm-docs troubleshooting/trouble_install_status.adoc

select:
  - objects: MultiClusterHub.operator.open-cluster-management.io
    each: object.status.components.map(key, object.status.components[key])
    let:
      part: item
      home: namespace
    when: &waiting >-
      !(object.status.phase in ['Running', 'Available', 'Paused', 'Uninstalling']) &&
      item.status in ['False', 'Unknown'] && !(item.type in ['NotPresent', 'Uninstalled'])
    evidence: &evidence
      - {field: 'firstOf(item.message, item.reason)', label: the component's state}
      - {field: object.status.phase, label: so the hub stays in this phase}
  - objects: MultiClusterEngine.multicluster.openshift.io
    each: object.status.components
    let:
      part: item
      home: object.spec.targetNamespace
    when: *waiting
    evidence: *evidence

finding:
  title: "{{ kind }} {{ name }} waits for {{ part.name ?? 'a component' }}: {{ gist(firstOf(message, reason)) }}"
  grace: 15m
  breaks: object
  suspects:
    - Deployment {{ home }}/{{ part.name }}
    - StatefulSet {{ home }}/{{ part.name }}
    - MultiClusterEngine.multicluster.openshift.io {{ part.name }}
    - ManagedCluster.cluster.open-cluster-management.io {{ part.name }}

tests:
  - name: a Deployment does not come up
    objects:
      - apiVersion: operator.open-cluster-management.io/v1
        kind: MultiClusterHub
        metadata: &hub {name: multiclusterhub, namespace: open-cluster-management}
        status:
          phase: Installing
          components:
            console: &well {name: console, kind: Deployment, type: Available, status: 'True'}
            search-api: &late {name: search-api, kind: Deployment, type: Progressing, status: 'False', reason: ProgressDeadlineExceeded, message: ReplicaSet has timed out progressing., lastTransitionTime: ago(1h)}
    expect: error
    says: [oc -n open-cluster-management describe deployment search-api]
  - name: the engine waits
    objects:
      - {apiVersion: multicluster.openshift.io/v1, kind: MultiClusterEngine, metadata: {name: engine}, spec: {targetNamespace: multicluster-engine}, status: {phase: Progressing, components: [*well, *late]}}
    expect: error
    says: [oc -n multicluster-engine]
  - name: the hub runs
    objects:
      - {apiVersion: operator.open-cluster-management.io/v1, kind: MultiClusterHub, metadata: *hub, status: {phase: Running, components: {console: *well}}}
    expect: quiet
