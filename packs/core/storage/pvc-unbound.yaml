format: 1
id: pvc-unbound
title: A pod waits for a claim that has no volume
severity: error
role: symptom
explanation: >-
  The scheduler holds a pod back until each of its claims is bound. A claim stays Pending when provisioning
  fails, when there is no default StorageClass, or when no existing volume fits. A claim that waits for its
  first consumer is harmless.
remedy: >-
  See why with `oc -n {{ namespace }} describe pvc {{ claim }}`, and provide a StorageClass or a volume that
  fits it.
risk: disruptive
references:
  - k8s.io/kubernetes/pkg/scheduler/framework/plugins/volumebinding/volume_binding.go
  - k8s.io/kubernetes/pkg/scheduler/framework/plugins/volumebinding/binder.go
reads: PersistentVolumeClaim
select:
  - messages:
      - pod has unbound (?:immediate )?PersistentVolumeClaims
      - node\(s\) didn't find available persistent volumes to bind
      - persistentvolumeclaim "[^"]+" bound to non-existent persistentvolume
      - pvc\(s\) bound to non-existent pv\(s\)
      - node\(s\) did not have enough free storage
      - 'running PreBind plugin "VolumeBinding": binding volumes: (?:timed out|context deadline exceeded)'
    channels: [events, statuses]
    # An operator only quotes its pod.
    when: >-
      kind != 'ClusterOperator' ||
      !objects('Pod').exists(pod, pod.condition('PodScheduled').message.contains(match))
    let:
      claim: >-
        object.spec.volumes.map(volume, volume.persistentVolumeClaim.claimName)
        .filter(name, name != '' && get('PersistentVolumeClaim', namespace, name).status.phase != 'Bound')[0]
    evidence:
      - label: the pod cannot be scheduled without its volume
      - field: get('PersistentVolumeClaim', namespace, claim).status.phase
        label: claim {{ claim }} has no volume
finding:
  title: "{{ workload ?? 'A pod' }} waits for a volume for {{ claim ?? 'its claim' }}"
  grace: 5m
  suspects: PersistentVolumeClaim {{ namespace }}/{{ claim }}
  variants:
    - when: match.contains('non-existent')
      remedy: >-
        The claim's PersistentVolume was deleted, though the disk behind it may still hold the data. Create the volume
        again under the name in `oc -n {{ namespace }} get pvc {{ claim }}`, for the same disk, or restore from a
        backup.
      risk: disruptive
    - when: match.contains('enough free storage')
      remedy: >-
        The driver reports too little room on these nodes, in `oc get csistoragecapacities -A -o wide`. Add disks to
        its pool, or ask for a smaller volume.
      risk: disruptive
tests:
  - name: the second of two claims is Pending
    objects:
      - kind: Pod
        metadata: {name: db-0, namespace: shop}
        spec: {volumes: [{name: tmp, emptyDir: {}}, {persistentVolumeClaim: {claimName: logs}}, {persistentVolumeClaim: {claimName: data}}]}
        status:
          phase: Pending
          conditions: [{type: PodScheduled, status: 'False', lastTransitionTime: ago(30m), message: '0/6 nodes are available: pod has unbound immediate PersistentVolumeClaims.'}]
      - {kind: PersistentVolumeClaim, metadata: {name: logs, namespace: shop}, status: {phase: Bound}}
      - {kind: PersistentVolumeClaim, metadata: {name: data, namespace: shop}, status: {phase: Pending}}
    expect: error
    says: [describe pvc data]
    cites: [Pending]
  - name: no local volume is free
    paste: "0/6 nodes are available: 3 node(s) didn't find available persistent volumes to bind."
    expect: error
  - name: late binding times out
    paste: 'running PreBind plugin "VolumeBinding": binding volumes: timed out waiting for the condition'
    expect: error
  - name: the claim was bound a moment later
    objects:
      - kind: Pod
        metadata: {name: db-0, namespace: shop}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(30s)}]}
    events:
      - {about: Pod/shop/db-0, reason: FailedScheduling, message: pod has unbound immediate PersistentVolumeClaims, count: 2, from: 3m}
    expect: quiet
  - name: the claim has lost its volume
    paste: '0/6 nodes are available: persistentvolumeclaim "data" bound to non-existent persistentvolume "pv-1".'
    expect: error
  - name: the wording of the binder for a lost volume
    paste: '0/6 nodes are available: 6 node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s).'
    expect: error
    says: [for the same disk]
  - name: the nodes' pools are full
    paste: '0/3 nodes are available: 3 node(s) did not have enough free storage.'
    expect: error
    says: [csistoragecapacities]
