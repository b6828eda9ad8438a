format: 1
id: hive-resume-stuck
title: A cluster does not wake from hibernation
severity: error
explanation: >-
  Hive starts the machines, approves the nodes' certificate requests and waits for the operators. The reason
  says at which step it stands. A cluster that slept through a renewal of its certificates often stays at the
  nodes.
remedy: >-
  Log in to that cluster, and read `oc get nodes,csr,clusteroperators`. If its machines do not start, look for
  the cloud's refusal in the `hive-controllers` log.
risk: read-only
references:
  - openshift/hive apis/hive/v1/clusterdeployment_types.go
  - openshift/hive docs/hibernating-clusters.md

select:
  - objects: ClusterDeployment.hive.openshift.io
    let:
      ready: condition('Ready')
      woken: condition('Hibernating').lastTransitionTime
    when: >-
      object.spec.installed && object.spec.powerState != 'Hibernating' && ready.status == 'False' &&
      ready.reason in ['FailedToStartMachines', 'WaitingForMachines', 'WaitingForNodes', 'WaitingForClusterOperators']
    evidence:
      - {field: 'firstOf(ready.message, ready.reason)', label: the step at which it stands}

finding:
  title: Cluster {{ name }} does not wake from hibernation, and stays at {{ ready.reason }}
  since: woken
  grace: 30m
  breaks: object

tests:
  - name: its nodes do not become ready
    objects:
      - {apiVersion: hive.openshift.io/v1, kind: ClusterDeployment, metadata: {name: edge, namespace: edge}, spec: &running {installed: true, powerState: Running}, status: {conditions: [&waiting {type: Ready, status: 'False', reason: WaitingForNodes, message: Waiting for Nodes to be ready}, {type: Hibernating, status: 'False', lastTransitionTime: ago(2h)}]}}
    expect: error
  - name: it was woken minutes ago
    objects:
      - {apiVersion: hive.openshift.io/v1, kind: ClusterDeployment, metadata: {name: edge, namespace: edge}, spec: *running, status: {conditions: [*waiting, {type: Hibernating, status: 'False', lastTransitionTime: ago(5m)}]}}
    expect: info
  - name: it is meant to sleep
    objects:
      - {apiVersion: hive.openshift.io/v1, kind: ClusterDeployment, metadata: {name: edge, namespace: edge}, spec: {installed: true, powerState: Hibernating}, status: {conditions: [{type: Ready, status: 'False', reason: StoppingOrHibernating}]}}
    expect: quiet
