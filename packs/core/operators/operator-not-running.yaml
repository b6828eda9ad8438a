format: 1
id: operator-not-running
title: A platform operator is scaled to zero
severity: warning
explanation: >-
  With no pod, an operator's conditions freeze at their last value, so its healthy status proves
  nothing, and its version never advances. During an install or update this is an error. An operator
  whose pods exist but fail is reported by workload-stuck or a more specific check.
remedy: >-
  Find out who scaled it down and why, since it will undo any change made to its operand by hand. Then run `oc -n
  {{ namespace }} scale deployment {{ name }} --replicas=1`, and remove any ClusterVersion override that keeps it
  down.
risk: disruptive
references:
  - openshift/cluster-version-operator lib/resourcebuilder/apps.go
select:
  - objects: Deployment
    when: >-
      name.endsWith('-operator') && (operatorOf(namespace) != '' || namespace == 'openshift-cluster-version')
      && has(object.spec.replicas) && object.spec.replicas == 0
    evidence:
      - {field: object.spec.replicas, label: no operator pod runs}
finding:
  title: '{{ workload }} is scaled to zero, so its status is frozen'
  breaks: object
  variants:
    - when: (cluster.updating || cluster.installing) && name == 'cluster-version-operator'
      breaks: [object, cluster-version]
    - when: cluster.updating || cluster.installing
      severity: error
tests:
  - name: scaled to zero
    objects:
      - &stopped {kind: Deployment, metadata: {namespace: openshift-ingress-operator, name: ingress-operator}, spec: {replicas: 0}}
    expect: warning
    cites: ["replicas: 0"]
    says: [scale deployment ingress-operator]
  - name: it blocks an update
    version: 4.14.3
    updating_to: 4.14.9
    objects: [*stopped]
    expect: error
  - name: a user's own operator
    objects:
      - {kind: Deployment, metadata: {namespace: shop, name: cart-operator}, spec: {replicas: 0}}
    expect: quiet
