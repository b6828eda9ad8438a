format: 1
id: gpu-operands-wait-for-driver
title: The GPU operator's pods wait for the driver
severity: error
role: symptom
explanation: >-
  The toolkit, device plug-in and validator each wait in an init container until the node's driver works. It is
  harmless for the quarter of an hour in which a driver is built.
remedy: >-
  Read the driver's log on {{ node }} with `oc -n {{ namespace }} logs {{ driver.metadata.name }} --all-containers`.
  If the node has no driver pod, the ClusterPolicy expects a driver on the host.
risk: read-only
references:
  - NVIDIA/gpu-operator cmd/nvidia-validator/main.go

select:
  - objects: Pod
    namespaces: ['*gpu-operator*']
    let:
      waiting: object.status.initContainerStatuses.filter(it, it.name in ['driver-validation', 'toolkit-validation'] && !it.ready)[0]
      driver: >-
        waiting.name == '' ? null : objects('Pod', namespace).filter(pod, pod.spec.nodeName == node &&
        pod.spec.containers.exists(it, it.name == 'nvidia-driver-ctr'))[0]
    when: waiting.name != '' && object.status.phase == 'Pending' && driver.condition('Ready').status != 'True'
    evidence:
      - {field: waiting.state, label: 'it waits here for the driver'}

finding:
  subject: GPU pods on {{ node }}
  title: The GPU operator's pods on {{ node }} wait for the driver
  since: object.metadata.creationTimestamp
  grace: 20m
  breaks: [object, workload]
  suspects:
    - Pod {{ namespace }}/{{ driver.metadata.name }}
    - DaemonSet {{ namespace }}/{{ driver.metadata.ownerReferences[0].name }}

tests:
  - name: the driver's pod is not ready
    objects:
      - &toolkit
        kind: Pod
        metadata: {namespace: nvidia-gpu-operator, name: toolkit-0, creationTimestamp: ago(1h)}
        spec: {nodeName: gpu-0}
        status: {phase: Pending, initContainerStatuses: [{name: driver-validation, ready: false, state: {running: {startedAt: ago(1h)}}}]}
      - kind: Pod
        metadata: {namespace: nvidia-gpu-operator, name: driver-0, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: driver}]}
        spec: &driver {nodeName: gpu-0, containers: [{name: nvidia-driver-ctr}]}
    expect: error
    says: [logs driver-0]
  - name: the driver is ready
    objects:
      - *toolkit
      - {kind: Pod, metadata: {namespace: nvidia-gpu-operator, name: driver-0}, spec: *driver, status: {conditions: [{type: Ready, status: 'True'}]}}
    expect: quiet
