format: 1
name: gpu
title: NVIDIA GPU Operator
covers: >-
  Drivers that cannot be built, loaded or replaced, the pods that wait for them, nodes that are not labelled, and GPUs
  that were withdrawn. Reads the operator's must-gather.
references:
  - NVIDIA/gpu-operator hack/must-gather.sh
  - NVIDIA/gpu-operator internal/conditions/consts.go

products:
  - name: NVIDIA GPU Operator
    namespaces: [nvidia-gpu-operator, gpu-operator, gpu-operator-resources]
    groups: [nvidia.com]
    component: NVIDIA

health:
  - kind: ClusterPolicy.nvidia.com
    field: status.state
    healthy: [ready]
    suspended: [ignored, disabled]

dependencies:
  - {from: ClusterPolicy.nvidia.com, on: NVIDIADriver.nvidia.com}
  - {from: ClusterPolicy.nvidia.com, on: NodeFeatureDiscovery.nfd.openshift.io, anywhere: true}

layout:
  - {path: cluster_policy.yaml, as: objects}
  - {path: nvidiadrivers.yaml, as: objects}
  - {path: gpu_operator_pod.yaml, as: objects}
  - {path: gpu_operand_pods.yaml, as: objects}
  - {path: gpu_operand_ds.yaml, as: objects}
  # One file holds the logs of all of a pod's containers.
  - {path: 'gpu_operand_pod_{pod}.previous.log', as: previous-log, namespace: nvidia-gpu-operator, container: all-containers}
  - {path: 'gpu_operand_pod_{pod}.log', as: log, namespace: nvidia-gpu-operator, container: all-containers}

noise:
  - messages:
      - failed to validate the driver, retrying
      - nvidia container stack to be setup
      - 'WARNING: Unable to determine the default X library path'
      - 'WARNING: This NVIDIA driver package includes Vulkan components'
      - 'WARNING: You specified the .--no-kernel-module'
    because: The validators poll until the driver is up, and its installer warns of graphics parts that a node lacks.
