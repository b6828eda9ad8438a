format: 1
id: cvo-overrides-set
title: ClusterVersion overrides leave parts of the platform unmanaged
severity: warning
component: Cluster Version Operator
explanation: >-
  The cluster version operator does not touch an object that spec.overrides marks as unmanaged, so it drifts or
  stays scaled down. Overrides also block minor updates, and before 4.22 every update, which makes this an error
  when one is requested. They are normal on development and laptop clusters. The installer sets its own and removes
  them itself, so none is reported until the install has completed.
remedy: >-
  Remove them once the workaround that needed them is over, since the objects then return to the release's own: `oc
  patch clusterversion version --type=merge -p '{"spec":{"overrides":null}}'`.
risk: disruptive
references:
  - openshift/cluster-version-operator pkg/payload/precondition/clusterversion/upgradeable.go
  - openshift/cluster-version-operator pkg/risk/overrides/overrides.go
select:
  - objects: ClusterVersion
    each: object.spec.overrides
    when: >-
      item.unmanaged && !cluster.installing
      && (size(object.status.history) > 0 || !(age(object.metadata.creationTimestamp) < duration('1h')))
    let:
      unmanaged: object.spec.overrides.filter(entry, entry.unmanaged).map(entry, entry.name)
      deployment: get('Deployment', item.namespace, item.name)
    evidence:
      - {field: item, label: this is no longer managed}
    finding:
      title: ClusterVersion overrides leave {{ unmanaged }} unmanaged
      variants:
        - when: item.kind == 'Deployment' && has(deployment.spec.replicas) && deployment.spec.replicas == 0
          breaks: Deployment {{ item.namespace }}/{{ item.name }}
  - messages: 'failed because of ".*Disabling ownership via cluster version overrides prevents up(?:grades|dates)'
    channels: statuses
    # From 4.22 a patch update only draws a warning, which quotes the same sentence.
    when: "!message.contains('Forced through') && !match.contains(' is not blocked by ')"
    evidence:
      - label: the update is refused because of the overrides
    finding:
      title: The update is refused, because ClusterVersion has overrides
      severity: error
      breaks: cluster-version
finding:
  subject: ClusterVersion overrides
tests:
  - name: two objects are unmanaged
    objects:
      - kind: ClusterVersion
        metadata: {name: version}
        spec:
          overrides:
            - {kind: Deployment, group: apps, namespace: openshift-monitoring, name: cluster-monitoring-operator, unmanaged: true}
            - {kind: ClusterOperator, group: config.openshift.io, namespace: "", name: monitoring, unmanaged: true}
    expect: warning
    findings: 1
    says: [cluster-monitoring-operator and monitoring]
  - name: an update is refused
    paste: 'Precondition "ClusterVersionUpgradeable" failed because of "ClusterVersionOverridesSet": Disabling ownership via cluster version overrides prevents upgrades. Please remove overrides before continuing.'
    expect: error
  - name: the installer's own
    objects:
      - kind: ClusterVersion
        metadata: {name: version}
        spec: {overrides: [{kind: ConfigMap, namespace: kube-system, name: cluster-config-v1, unmanaged: true}]}
        status: {history: [{state: Partial, version: 4.15.2, startedTime: ago(2m)}]}
    expect: quiet
  - name: the installer's own, before the first status
    objects:
      - kind: ClusterVersion
        metadata: {name: version, creationTimestamp: ago(20s)}
        spec: {overrides: [{kind: ConfigMap, namespace: kube-system, name: cluster-config-v1, unmanaged: true}]}
    expect: quiet
  - name: the override is switched off
    objects:
      - {kind: ClusterVersion, metadata: {name: version}, spec: {overrides: [{kind: Deployment, namespace: openshift-dns-operator, name: dns-operator, unmanaged: false}]}}
    expect: quiet
  - name: the unmanaged operator is scaled to nothing
    objects:
      - kind: ClusterVersion
        metadata: {name: version}
        spec: {overrides: [{kind: Deployment, group: apps, namespace: openshift-dns-operator, name: dns-operator, unmanaged: true}]}
      - {kind: Deployment, metadata: {namespace: openshift-dns-operator, name: dns-operator}, spec: {replicas: 0}}
    expect: warning
    says: [dns-operator]
  - name: the wording of 5.0
    paste: 'Precondition "ClusterVersionUpgradeable" failed because of "ClusterVersionOverrides": Disabling ownership via cluster version overrides prevents updates between minor or major versions.'
    expect: error
  - name: a patch update is let through
    paste: 'Precondition "ClusterVersionUpgradeable" failed because of "ClusterVersionOverridesSet": Retarget from 4.22.1 to 4.22.3 is not blocked by ClusterVersionOverridesSet. But the cluster-version operator is not managing these resources; they are currently the responsibility of the agent that set the overrides: Disabling ownership via cluster version overrides prevents upgrades between minor or major versions.'
    expect: quiet
