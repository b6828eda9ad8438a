format: 1
id: admin-ack-required
title: The update waits for an administrator's acknowledgement
severity: error
component: Cluster Version Operator
explanation: >-
  Before a minor release that removes APIs, an administrator has to confirm that nothing uses them.
  Until then the cluster refuses that update. It is harmless while no minor update is requested.
remedy: >-
  Read each gate with `oc -n openshift-config-managed get configmap admin-gates -o yaml`, and do what it asks. For
  removed APIs, find their users with `oc get apirequestcounts` and migrate them. Only then acknowledge it: `oc -n
  openshift-config patch configmap admin-acks --type=merge -p '{"data":{"GATE":"true"}}'`.
risk: disruptive
references:
  - openshift/cluster-version-operator pkg/internal/constants.go
  - openshift/cluster-version-operator pkg/risk/adminack/adminack.go
  - openshift/cluster-version-operator pkg/cvo/status.go
  - openshift/openshift-docs modules/update-preparing-ack.adoc
select:
  - messages:
      - 'failed because of "[^"]*?(?:": Cluster should not be upgraded .*?)?AdminAckRequired.*'
      # From 5.0 the reason does not name the gate, and only the gate's own text tells it from an operator's.
      - 'failed because of "RiskNameNotCompatibleWithReasonProperty": .*require admin consideration.*'
    channels: statuses
    when: "!message.contains('Forced through')"
    evidence:
      - label: the update is refused for want of an acknowledgement
  - objects: ClusterVersion
    each: conditions
    let:
      wanted: object.spec.desiredUpdate.version.extract('^[0-9]+[.][0-9]+[.]')
      gates: get('ConfigMap', 'openshift-config-managed', 'admin-gates').data
      gated: >-
        (reason + message).matches('AdminAckRequired|require admin consideration')
        || gates.exists(gate, gates[gate] != '' && message.contains(gates[gate].trim()))
    when: >-
      item.type == 'Upgradeable' && item.status == 'False' && gated
      && !object.status.desired.version.startsWith(wanted) && !object.spec.desiredUpdate.force
    evidence:
      - {field: item.message, label: the acknowledgement that is missing}
      - {field: object.spec.desiredUpdate.version, label: the minor update that is requested}
finding:
  subject: ClusterVersion version
  title: The update is refused until an administrator acknowledges what it changes
  breaks: cluster-version
tests:
  - name: the precondition refuses the update
    paste: 'Precondition "ClusterVersionUpgradeable" failed because of "AdminAckRequired": Kubernetes 1.25 and therefore OpenShift 4.12 remove several APIs which require admin consideration.'
    expect: error
  - name: it is one of several reasons
    paste: 'Precondition "ClusterVersionUpgradeable" failed because of "MultipleReasons": Cluster should not be upgraded between minor versions for multiple reasons: PoolUpdating,AdminAckRequired'
    expect: error
  - name: a minor update is requested
    version: 4.11.40
    objects:
      - kind: ClusterVersion
        metadata: {name: version}
        spec: {desiredUpdate: {version: 4.12.20}}
        status: &gated
          conditions: [{type: Upgradeable, status: "False", reason: AdminAckRequired, message: Kubernetes 1.25 and therefore OpenShift 4.12 remove several APIs}]
    expect: error
  - name: only a patch update is requested
    version: 4.11.40
    objects:
      - {kind: ClusterVersion, metadata: {name: version}, spec: {desiredUpdate: {version: 4.11.45}}, status: *gated}
    expect: quiet
  - name: no update is requested
    version: 4.11.40
    objects:
      - {kind: ClusterVersion, metadata: {name: version}, status: *gated}
    expect: quiet
  - name: the update is forced
    objects:
      - kind: ClusterVersion
        metadata: {name: version}
        spec: {desiredUpdate: {version: 4.12.3, force: true}}
        status:
          desired: {version: 4.11.9}
          conditions: [{type: Upgradeable, status: 'False', reason: AdminAckRequired, message: Some APIs are removed.}]
    expect: quiet
  - name: 5.0 gives no reason of its own
    paste: 'Precondition "ClusterVersionUpgradeable" failed because of "RiskNameNotCompatibleWithReasonProperty": Kubernetes 1.37 removes several APIs which require admin consideration.'
    expect: error
  - name: 5.0 quotes a gate in other words, among other reasons
    version: 5.0.3
    objects:
      - &gates {kind: ConfigMap, metadata: {namespace: openshift-config-managed, name: admin-gates}, data: {ack-5.0-widgets-in-5.1: "The widget API will be removed in 5.1.\n"}}
      - kind: ClusterVersion
        metadata: {name: version}
        spec: {desiredUpdate: {version: 5.1.0}}
        status:
          conditions: [{type: Upgradeable, status: 'False', reason: MultipleReasons, message: "Cluster should not be upgraded between minor or major versions for multiple reasons:\n* A pool is updating\n* The widget API will be removed in 5.1."}]
    expect: error
  - name: 5.0 gives the same reason for an operator
    version: 5.0.3
    objects:
      - *gates
      - kind: ClusterVersion
        metadata: {name: version}
        spec: {desiredUpdate: {version: 5.1.0}}
        status:
          conditions: [{type: Upgradeable, status: 'False', reason: RiskNameNotCompatibleWithReasonProperty, message: A pool is updating}]
    expect: quiet
