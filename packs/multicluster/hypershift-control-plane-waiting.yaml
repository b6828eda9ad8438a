format: 1
id: hypershift-control-plane-waiting
title: A hosted control plane waits for its address or its etcd
severity: error
explanation: >-
  A hosted control plane starts in order. Its Services and Routes get addresses, etcd reaches quorum on three
  claims, and only then does the API server start. On bare metal the first needs a load balancer such as
  MetalLB, and the second a StorageClass. It is harmless for the first ten minutes.
remedy: >-
  See why etcd's pods are not ready with `oc -n {{ home }} get pods,pvc -l app=etcd`. Keep their claims, which
  hold the hosted cluster's whole state.
risk: read-only
references:
  - openshift/hypershift control-plane-operator/controllers/hostedcontrolplane/hostedcontrolplane_controller.go
  - openshift/hypershift support/k8sutil/services.go

select:
  - objects: HostedCluster.hypershift.openshift.io
    let:
      home: namespace + '-' + name
      step: "[condition('InfrastructureReady'), condition('EtcdAvailable'), condition('KubeAPIServerAvailable')].filter(it, it.status == 'False')[0]"
    when: has(step.type) && !has(object.metadata.deletionTimestamp)
    evidence:
      - {field: 'firstOf(step.message, step.reason)', label: the first step that is not done}

finding:
  title: "The etcd of hosted cluster {{ name }} has no quorum: {{ gist(firstOf(step.message, step.reason)) }}"
  role: symptom
  since: step.lastTransitionTime
  grace: 10m
  breaks: [object, 'HostedControlPlane.hypershift.openshift.io {{ home }}/{{ name }}']
  suspects: StatefulSet {{ home }}/etcd
  variants:
    - when: step.type == 'InfrastructureReady'
      title: "Hosted cluster {{ name }} has no address: {{ gist(firstOf(step.message, step.reason)) }}"
      role: cause
      remedy: >-
        Find the one without an address in `oc -n {{ home }} get services,routes`. A Service of type
        LoadBalancer needs a provider on the management cluster, with a free address.
      risk: read-only
      suspects: Service {{ home }}/kube-apiserver
    - when: step.type == 'KubeAPIServerAvailable'
      title: The API server of hosted cluster {{ name }} does not come up
      remedy: See why with `oc -n {{ home }} describe pods -l app=kube-apiserver`.
      risk: read-only
      suspects: Deployment {{ home }}/kube-apiserver

tests:
  - name: there is no load balancer
    objects:
      - {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {name: blue, namespace: clusters}, status: {conditions: [&etcd {type: EtcdAvailable, status: 'False', reason: EtcdWaitingForQuorum, message: Waiting for etcd to reach quorum, lastTransitionTime: ago(1h)}, {type: InfrastructureReady, status: 'False', lastTransitionTime: ago(1h), message: kube-apiserver load balancer is not provisioned; 1h since creation.}]}}
    expect: error
    says: [has no address]
  - name: etcd has no quorum
    objects:
      - {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {name: blue, namespace: clusters}, status: {conditions: [*etcd, {type: InfrastructureReady, status: 'True'}]}}
    expect: error
    says: [oc -n clusters-blue get pods]
  - name: it is being deleted
    objects:
      - {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {name: blue, namespace: clusters, deletionTimestamp: ago(1m)}, status: {conditions: [*etcd]}}
    expect: quiet
