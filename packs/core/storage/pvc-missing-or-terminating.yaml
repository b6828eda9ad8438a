format: 1
id: pvc-missing-or-terminating
title: A pod's claim is missing or being deleted
severity: error
explanation: >-
  A pod cannot be scheduled while its claim does not exist or is being deleted. A deleted claim stays until
  every pod that uses it has gone. It is harmless during a deliberate clean-up.
remedy: >-
  Correct the claim's name in the workload, or create the claim; `oc -n {{ namespace }} get pvc` lists those that
  exist. A new claim gets an empty volume, so if one was deleted, first look for its data in a Released volume in `oc
  get pv`.
risk: disruptive
references:
  - k8s.io/kubernetes/pkg/scheduler/framework/plugins/volumebinding/volume_binding.go
  - k8s.io/kubernetes/pkg/kubelet/volumemanager/populator/desired_state_of_world_populator.go
select:
  - messages:
      - 'persistentvolumeclaim "(?<claim>[^"]+)" (?:not found|(?<deleting>is being deleted))'
      # The kubelet says it of a pod that already has a node.
      - 'error processing PVC [\w-]+/(?<claim>[\w.-]+): PVC (?<deleting>is being deleted)'
    channels: [events, statuses]
    when: object.metadata.deletionTimestamp == ''
    evidence:
      - label: the pod needs this claim
finding:
  title: "{{ workload ?? 'A pod' }} needs claim {{ claim }}, which does not exist"
  grace: 5m
  variants:
    - when: >-
        deleting != '' && get('PersistentVolume', get('PersistentVolumeClaim', namespace,
        claim).spec.volumeName).spec.persistentVolumeReclaimPolicy == 'Delete'
      remedy: >-
        The volume will be deleted with the claim, as soon as the pods that `oc -n {{ namespace }} describe pvc {{
        claim }}` lists under "Used By" have ended. Keep those pods, and first keep the data with `oc patch pv {{
        get('PersistentVolumeClaim', namespace, claim).spec.volumeName }} -p
        '{"spec":{"persistentVolumeReclaimPolicy":"Retain"}}'`.
      risk: disruptive
    - when: deleting != ''
      title: "{{ workload ?? 'A pod' }} needs claim {{ claim }}, which is being deleted"
      remedy: >-
        Let the claim go only if its data can be lost, or its volume's reclaim policy is Retain. It goes as soon as
        the pods that `oc -n {{ namespace }} describe pvc {{ claim }}` lists under "Used By" have ended, so save the
        data first. Then delete those pods one at a time, and create the claim again.
      risk: destructive
tests:
  - name: the claim is missing
    objects:
      - kind: Pod
        metadata: {name: db-0, namespace: shop}
        status: &unscheduled
          phase: Pending
          conditions: [{type: PodScheduled, status: 'False', lastTransitionTime: ago(30m), message: '0/6 nodes are available: persistentvolumeclaim "data" not found.'}]
    expect: error
    says: [claim data]
  - name: the claim is being deleted
    paste: '0/6 nodes are available: persistentvolumeclaim "data" is being deleted.'
    expect: error
    says: [Used By]
  - name: the pod is being deleted too
    objects:
      - {kind: Pod, metadata: {name: db-0, namespace: shop, deletionTimestamp: ago(5s)}, status: *unscheduled}
    expect: quiet
  - name: the kubelet's wording
    paste: 'Unable to attach or mount volumes: unmounted volumes=[data], unattached volumes=[data]: error processing PVC shop/data: PVC is being deleted'
    expect: error
    says: ['claim data, which is being deleted']
  - name: the volume would go with its claim
    objects:
      - kind: Pod
        metadata: {name: db-0, namespace: shop}
        status:
          phase: Pending
          conditions: [{type: PodScheduled, status: 'False', lastTransitionTime: ago(30m), message: '0/6 nodes are available: persistentvolumeclaim "data" is being deleted.'}]
      - {kind: PersistentVolumeClaim, metadata: {name: data, namespace: shop}, spec: {volumeName: pv-1}}
      - {kind: PersistentVolume, metadata: {name: pv-1}, spec: {persistentVolumeReclaimPolicy: Delete}}
    expect: error
    says: [oc patch pv pv-1]
    never_says: [delete those pods]
