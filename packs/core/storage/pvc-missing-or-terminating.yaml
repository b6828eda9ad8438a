format: 1
id: pvc-missing-or-terminating
title: A pod's claim is missing or being deleted
severity: error
explanation: >-
  A pod cannot be scheduled while its claim does not exist or is being deleted. A deleted claim stays until
  every pod that uses it has gone. It is harmless during a deliberate clean-up.
remedy: >-
  Create the claim, or correct its name in the workload. `oc -n {{ namespace }} get pvc` lists those that
  exist.
risk: disruptive
references:
  - k8s.io/kubernetes/pkg/scheduler/framework/plugins/volumebinding/volume_binding.go
select:
  - messages: 'persistentvolumeclaim "(?<claim>[^"]+)" (?:not found|(?<deleting>is being deleted))'
    channels: [events, statuses]
    when: object.metadata.deletionTimestamp == ''
    evidence:
      - label: the pod needs this claim
finding:
  title: "{{ workload ?? 'A pod' }} needs claim {{ claim }}, which does not exist"
  grace: 5m
  variants:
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
