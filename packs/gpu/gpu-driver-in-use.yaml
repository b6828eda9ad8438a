format: 1
id: gpu-driver-in-use
title: The old NVIDIA driver cannot be unloaded
severity: error
explanation: >-
  A new driver pod first unloads the old modules. It cannot while any process holds a GPU, so the node stays without a
  managed driver, and may stay cordoned.
remedy: >-
  Stop the pods that use a GPU on {{ node ?? 'the node' }}, once their work can be interrupted. If none is left and
  the modules are still busy, drain and reboot the node.
risk: disruptive
references:
  - NVIDIA/gpu-driver-container rhel9/nvidia-driver

select:
  - messages: '(?:Could not unload|Unable to cleanup|failed to unload) (?:NVIDIA )?driver (?:kernel )?modules.*'
    channels: logs
    containers: [nvidia-driver-ctr, all-containers, k8s-driver-manager]
    count: 1
    window: 15m
    recovered_by: Successfully uninstalled|now waiting for signal
    evidence:
      - label: the modules are still in use

finding:
  title: The NVIDIA driver on {{ node ?? 'a node' }} cannot be replaced, because it is in use
  breaks: [workload, "ClusterPolicy.nvidia.com {{ objects('ClusterPolicy.nvidia.com')[0].metadata.name }}"]
  variants:
    - when: object.condition('Ready').status == 'True'
      state: recovered

tests:
  - name: a job still holds the GPU
    objects:
      - {apiVersion: nvidia.com/v1, kind: ClusterPolicy, metadata: {name: gpu-cluster-policy}}
      - {kind: Pod, metadata: {namespace: nvidia-gpu-operator, name: nvidia-driver-0}, status: {phase: Running, conditions: [{type: Ready, status: 'False'}]}}
    logs: &busy
      - {container: nvidia-gpu-operator/nvidia-driver-0/nvidia-driver-ctr, lines: ['Could not unload NVIDIA driver kernel modules, driver is in use']}
    expect: error
  - name: the job ended
    objects:
      - {kind: Pod, metadata: {namespace: nvidia-gpu-operator, name: nvidia-driver-0}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}}
    logs: *busy
    expect: recovered
