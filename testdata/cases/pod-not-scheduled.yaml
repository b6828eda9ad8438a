tests:
  - name: nothing runs the scheduler that it names
    objects:
      - &pod {kind: Pod, metadata: &old {namespace: shop, name: web-0, creationTimestamp: ago(20m)}, spec: {schedulerName: gang-scheduler}, status: {phase: Pending}}
    expect: error
    says: [Scheduler gang-scheduler has not looked, Nothing in the input runs]
  - name: its scheduler is scaled to zero
    objects: [*pod, {kind: Deployment, metadata: {namespace: batch, name: gang-scheduler}, spec: {replicas: 0, template: {}}}]
    expect: error
    says: [Deployment batch/gang-scheduler is scaled to zero]
  - name: a scheduler has refused it
    objects: [{kind: Pod, metadata: *old, status: {phase: Pending, conditions: [{type: PodScheduled, status: "False", reason: Unschedulable}]}}]
    expect: quiet
  - name: it was created a moment ago
    objects: [{kind: Pod, metadata: {namespace: shop, name: web-0, creationTimestamp: ago(2s)}, status: {phase: Pending}}]
    expect: info
  - name: a gate holds it
    objects: [{kind: Pod, metadata: *old, spec: {schedulingGates: [{name: example.com/queue}]}, status: {phase: Pending}}]
    expect: warning
    says: [example.com/queue]
  - name: a whole table of events says nothing of it
    paste: |
      $ oc get pods -n shop
      NAME    READY   STATUS    RESTARTS   AGE
      web-0   0/1     Pending   0          12m
      $ oc get events -n shop
      No resources found in shop namespace.
    expect: error
    says: [No scheduler has looked]
  - name: a row alone does not show what the scheduler said
    paste: |
      web-0   0/1     Pending   0          12m
    expect: quiet
