format: 1
id: hypershift-nodes-not-joining
title: A node pool's machines do not become nodes
severity: error
explanation: >-
  Each machine is created, fetches its configuration from the control plane's Ignition server, and then joins.
  The pool's conditions tell at which of these it stands. Without nodes the hosted cluster's ingress, console
  and update stay unfinished. It is harmless for the first 20 minutes.
remedy: >-
  Read the provider's error in `oc -n {{ home }} get machines.cluster.x-k8s.io -o yaml` and `oc -n {{ home }}
  logs deployment/capi-provider`. On the agent platform, check that enough approved, unbound Agents match the
  pool.
risk: read-only
references:
  - openshift/hypershift hypershift-operator/controllers/nodepool/conditions.go
  - https://github.com/openshift/hypershift/pull/1966
  - https://github.com/openshift/hypershift/pull/1907

select:
  - objects: NodePool.hypershift.openshift.io
    let:
      home: namespace + '-' + object.spec.clusterName
      step: "[condition('AllMachinesReady'), condition('ReachedIgnitionEndpoint'), condition('AllNodesHealthy')].filter(it, it.status == 'False')[0]"
    when: >-
      has(step.type) && !has(object.metadata.deletionTimestamp) &&
      object.status.replicas < firstOf(object.spec.replicas, object.spec.autoScaling.min, 0)
    evidence:
      - {field: 'firstOf(step.message, step.reason)', label: the first step that is not done}

finding:
  title: "The machines of node pool {{ name }} are not ready: {{ gist(firstOf(step.message, step.reason)) }}"
  since: step.lastTransitionTime
  grace: 20m
  role: symptom
  breaks: object
  suspects: HostedControlPlane.hypershift.openshift.io {{ home }}/{{ object.spec.clusterName }}
  variants:
    - when: step.type == 'ReachedIgnitionEndpoint'
      title: The machines of node pool {{ name }} have never reached the Ignition server
      remedy: >-
        Check from the machines' network that the address in `oc -n {{ home }} get routes` resolves and answers
        on port 443. A machine's console shows its attempts.
      risk: read-only
    - when: step.type == 'AllNodesHealthy'
      title: "The machines of node pool {{ name }} run, but are not healthy nodes: {{ gist(firstOf(step.message, step.reason)) }}"
      remedy: >-
        In the hosted cluster, read `oc get nodes,csr`. If a machine is not there, its kubelet cannot reach the
        API server or pull its images.
      risk: read-only

tests:
  - name: a firewall blocks the Ignition server
    objects:
      - apiVersion: hypershift.openshift.io/v1beta1
        kind: NodePool
        metadata: &pool {name: workers, namespace: clusters}
        spec: {clusterName: blue, replicas: 2}
        status: &unreached {replicas: 0, conditions: [{type: AllMachinesReady, status: 'True'}, {type: ReachedIgnitionEndpoint, status: 'False', reason: ignitionNotReached, lastTransitionTime: ago(1h)}]}
    expect: error
    says: [oc -n clusters-blue get routes]
  - name: the cloud refuses the machines
    objects:
      - apiVersion: hypershift.openshift.io/v1beta1
        kind: NodePool
        metadata: *pool
        spec: {clusterName: blue, replicas: 2}
        status: {conditions: [{type: AllMachinesReady, status: 'False', reason: InstanceProvisionFailed, message: 'Machine workers-a: InstanceProvisionFailed', lastTransitionTime: ago(1h)}]}
    expect: error
    says: [capi-provider]
  - name: the pool is scaled to zero
    objects:
      - {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: *pool, spec: {clusterName: blue, replicas: 0}, status: *unreached}
    expect: quiet
  - name: an autoscaled pool is being deleted
    objects:
      - {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: workers, namespace: clusters, deletionTimestamp: ago(1m)}, spec: {clusterName: blue, autoScaling: {min: 2}}, status: *unreached}
    expect: quiet
