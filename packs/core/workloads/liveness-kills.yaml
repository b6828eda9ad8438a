format: 1
id: liveness-kills
title: A failing probe keeps restarting a container
severity: error
role: symptom
explanation: >-
  The container does not crash: the kubelet kills it because its liveness or startup probe fails. It is slow,
  or waits for something else. Many such pods on one node point to that node. An isolated restart is harmless,
  and so is a catalog that starts slowly.
remedy: >-
  Read the probe's error with `oc -n {{ namespace }} describe pod {{ name }}`, and what the container was doing with
  `oc -n {{ namespace }} logs {{ name }} -c {{ killed }} --previous`. If it waits for another service, start there. If
  it is only slow, give it more CPU, or the probe more time.
risk: disruptive
references:
  - k8s.io/kubernetes/pkg/kubelet/kuberuntime/kuberuntime_manager.go
  - k8s.io/kubernetes/pkg/kubelet/kuberuntime/kuberuntime_container.go
select:
  - messages:
      - 'Container (?<killed>[a-z0-9-]+) failed (?<probe>liveness|startup) probe, will be restarted'
      # A sidecar is an init container that keeps running.
      - 'Init container (?<killed>[a-z0-9-]+) failed (?<probe>liveness|startup) probe'
    channels: events
    window: 10m
    when: "killed != 'registry-server' || probe == 'liveness'"
    evidence:
      - label: the kubelet kills it
finding:
  subject: Container {{ killed }} of {{ workload ?? 'a pod' }}
  title: Container {{ killed }} of {{ workload ?? 'a pod' }} keeps failing its {{ probe }} probe, and is restarted
  grace: 5m

tests:
  - name: it is killed again and again
    objects:
      - kind: Pod
        metadata:
          name: web-7d9f8b6c5d-x2k4q
          namespace: shop
          ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9f8b6c5d}]
        spec: {nodeName: worker-1}
        status:
          phase: Running
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          containerStatuses: [{name: web, ready: false, restartCount: 9, state: {running: {startedAt: ago(2m)}}}]
    events:
      - about: Pod/shop/web-7d9f8b6c5d-x2k4q
        reason: Killing
        message: Container web failed liveness probe, will be restarted
        count: 9
        type: Normal
    expect: error
    subject: Container web of Deployment shop/web
  - name: it never finishes starting
    objects:
      - kind: Pod
        metadata:
          name: web-7d9f8b6c5d-x2k4q
          namespace: shop
          ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9f8b6c5d}]
        spec: {nodeName: worker-1}
        status:
          phase: Running
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          containerStatuses: [{name: web, ready: false, restartCount: 9, state: {running: {startedAt: ago(2m)}}}]
    events:
      - about: Pod/shop/web-7d9f8b6c5d-x2k4q
        reason: Killing
        message: Container web failed startup probe, will be restarted
        count: 9
        type: Normal
    expect: error
    says: [startup probe]
  - name: one restart
    objects:
      - kind: Pod
        metadata: {name: web-7d9f8b6c5d-x2k4q, namespace: shop}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
    events:
      - about: Pod/shop/web-7d9f8b6c5d-x2k4q
        reason: Killing
        message: Container web failed liveness probe, will be restarted
        count: 1
        type: Normal
    expect: quiet
  - name: a sidecar is killed
    paste: 'Normal  Killing  2m (x9 over 40m)  kubelet  Init container proxy failed liveness probe'
    expect: error
    says: [Container proxy]
