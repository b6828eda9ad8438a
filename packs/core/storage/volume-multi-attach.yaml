format: 1
id: volume-multi-attach
title: A volume is still attached to another node
severity: error
component: Storage
explanation: >-
  A ReadWriteOnce volume attaches to one node at a time. A pod waits when the volume's old node has died, or
  when a rolling update starts the new pod before it stops the old one. Up to six minutes of waiting is
  normal.
remedy: >-
  Detach the volume by force only if the old node is powered off, since two writers corrupt it. Find the holder with
  `oc get volumeattachment | grep {{ volume }}`. If its node is alive, stop the old pod, and give its Deployment the
  `Recreate` strategy. If it is off, taint that one node with
  `node.kubernetes.io/out-of-service=nodeshutdown:NoExecute`, and remove the taint once it has restarted. Before 4.13,
  delete that one attachment instead.
risk: destructive
references:
  - k8s.io/kubernetes/pkg/controller/volume/attachdetach/reconciler/reconciler.go
  - openshift/openshift-docs modules/persistent-storage-csi-vol-detach-non-graceful-shutdown-procedure.adoc
select:
  - messages:
      - 'Multi-Attach error for volume "(?<volume>[^"]+)".*'
      - 'Waiting for detach for volume "(?<volume>[^"]+)".*'
    channels: events
    # The controller says it once, however long the pod waits.
    count: 1
    window: 3h
    when: kind == '' || object.status.phase == 'Pending' || (object.kind == '' && count > 2)
    evidence:
      - label: another node holds the volume
finding:
  title: "{{ workload ?? 'A pod' }} waits for volume {{ volume }}, which another node holds"
  grace: 7m
  suspects: all-nodes
  variants:
    - when: size(objects('Node')) > 1 && objects('Node').all(n, n.condition('Ready').status == 'True')
      remedy: >-
        Every node is ready, so do not detach the volume by force. Find its node with `oc get volumeattachment | grep
        {{ volume }}`, and stop the pod that uses it there. A Deployment with such a volume needs one replica and the
        `Recreate` strategy.
      risk: disruptive
tests:
  - name: the pod has waited for an hour
    objects:
      - kind: Pod
        metadata: {name: db-0, namespace: shop}
        spec: {nodeName: worker-1}
        status: {phase: Pending, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(30m)}]}
    events:
      - &held {about: Pod/shop/db-0, reason: FailedAttachVolume, message: 'Multi-Attach error for volume "pvc-1" Volume is already exclusively attached to one node and can''t be attached to another', from: 1h}
    expect: error
    says: [pvc-1]
  - name: pasted from oc describe
    paste: 'Warning  FailedAttachVolume  9m  attachdetach-controller  Multi-Attach error for volume "pvc-1" Volume is already used by pod(s) db-1'
    expect: error
  - name: the volume moved
    objects:
      - kind: Pod
        metadata: {name: db-0, namespace: shop}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(30s)}]}
    events: [*held]
    expect: quiet
  - name: the wording of newer releases
    paste: 'Warning  FailedAttachVolume  9m  attachdetach-controller  Waiting for detach for volume "pvc-1" Volume is already exclusively attached to one node, waiting on detach before it can be attached to another node'
    expect: error
    says: [pvc-1]
  - name: the old node is alive
    objects:
      - {kind: Pod, metadata: {name: db-0, namespace: shop}, spec: {nodeName: worker-1}, status: {phase: Pending, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(30m)}]}}
      - {kind: Node, metadata: {name: worker-0}, status: {conditions: [{type: Ready, status: 'True'}]}}
      - {kind: Node, metadata: {name: worker-1}, status: {conditions: [{type: Ready, status: 'True'}]}}
    events: [*held]
    expect: error
    never_says: [out-of-service]
