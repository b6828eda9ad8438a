format: 1
id: gpu-nodes-not-labelled
title: The GPU operator finds no labels from Node Feature Discovery
severity: warning
explanation: >-
  The operator knows a GPU node only by the PCI label that Node Feature Discovery sets. Without those labels it
  deploys nothing, and still calls its ClusterPolicy ready.
remedy: >-
  Install the Node Feature Discovery operator and create a NodeFeatureDiscovery. The GPU nodes should then appear in
  `oc get nodes -l feature.node.kubernetes.io/pci-10de.present=true`.
risk: disruptive
references:
  - NVIDIA/gpu-operator controllers/clusterpolicy_controller.go
  - NVIDIA/gpu-operator internal/conditions/consts.go

select:
  - objects: ClusterPolicy.nvidia.com
    each: conditions
    when: reason == 'NFDLabelsMissing'
    evidence:
      - {field: item.message, label: so no node gets a driver}

finding:
  title: The GPU operator deploys nothing, because no node has labels from Node Feature Discovery
  grace: 10m
  breaks: object

tests:
  - name: it is not installed
    objects:
      - {apiVersion: nvidia.com/v1, kind: ClusterPolicy, metadata: {name: gpu}, status: {conditions: [{type: Ready, status: 'True', reason: NFDLabelsMissing, lastTransitionTime: ago(1h), message: No NFD labels found}]}}
    expect: warning
  - name: the GPU nodes are scaled to zero
    objects:
      - {apiVersion: nvidia.com/v1, kind: ClusterPolicy, metadata: {name: gpu}, status: {conditions: [{type: Ready, status: 'True', reason: NoGPUNodes}]}}
    expect: quiet
