format: 1
id: gpu-driver-not-loaded
title: The kernel does not load the NVIDIA driver
severity: error
explanation: >-
  The driver container built its modules, but the kernel rejects them or they find no GPU that they can drive. Every
  other GPU pod on the node waits in its init container, and the node offers no GPU.
remedy: >-
  Read the kernel's reason with `oc adm node-logs {{ node }} | grep -E 'NVRM|nouveau'`. Either nouveau or vfio-pci
  holds the card, or this driver version or kernel module type does not support it. Set spec.driver of the
  ClusterPolicy to match.
risk: disruptive
references:
  - NVIDIA/gpu-driver-container rhel9/nvidia-driver
  - NVIDIA/open-gpu-kernel-modules kernel-open/nvidia/nv.c
  - https://github.com/NVIDIA/gpu-operator/issues/266
  - https://github.com/NVIDIA/gpu-operator/issues/553
  - https://github.com/NVIDIA/gpu-operator/issues/257

select:
  - messages:
      - 'The kernel module failed to load, because (?P<why>[^.]*)'
      - 'could not insert .nvidia\w*.: (?P<why>.*)'
      - 'NVRM: (?P<why>.*(?:is not supported by|requires use of the NVIDIA open|probe routine (?:was not called|failed)|No NVIDIA (?:GPU|graphics adapter)).*)'
    channels: logs
    containers: &containers [nvidia-driver-ctr, all-containers, driver-validation]
    keyed_by: []
    count: 1
    window: 30m
    evidence:
      - label: why the module is not loaded
    finding:
      title: "The NVIDIA driver does not load on {{ node ?? 'a node' }}: {{ gist(why) }}"
      variants:
        - when: why.matches('(?i)signed|key was rejected|key not available')
          title: The kernel of {{ node ?? 'a node' }} takes only signed modules, and rejects the NVIDIA driver
          remedy: >-
            Use a precompiled driver that is signed with a key which the node trusts. Or, if your security policy
            allows it, drain the node and switch Secure Boot off in its firmware.
          risk: disruptive
        - when: why.contains('Permission denied')
          notes: SELinux may be denying the load.
  - messages: 'Unable to load the kernel module .nvidia[\w-]*\.ko.'
    channels: logs
    containers: *containers
    count: 1
    window: 30m
    evidence:
      - label: the installer gives up

finding:
  title: The NVIDIA driver does not load on {{ node ?? 'a node' }}
  breaks: [workload, "ClusterPolicy.nvidia.com {{ objects('ClusterPolicy.nvidia.com')[0].metadata.name }}"]
  variants:
    - when: object.condition('Ready').status == 'True'
      state: recovered

tests:
  - name: Secure Boot
    objects:
      - {apiVersion: nvidia.com/v1, kind: ClusterPolicy, metadata: {name: gpu-cluster-policy}}
      - {kind: Pod, metadata: {namespace: nvidia-gpu-operator, name: nvidia-driver-0}, spec: {nodeName: gpu-0}, status: {phase: Running, conditions: [{type: Ready, status: 'False'}]}}
    logs: &rejected
      - {container: nvidia-gpu-operator/nvidia-driver-0/nvidia-driver-ctr, lines: ["modprobe: ERROR: could not insert 'nvidia': Key was rejected by service", "ERROR: Unable to load the kernel module 'nvidia.ko'."]}
    expect: error
    findings: 1
    says: [gpu-0 takes only signed modules]
  - name: the operator's own gather
    files:
      gpu_operand_pods.yaml: |
        apiVersion: v1
        kind: List
        items:
          - apiVersion: v1
            kind: Pod
            metadata: {namespace: nvidia-gpu-operator, name: nvidia-driver-0}
            spec: {nodeName: gpu-0}
            status: {phase: Running, conditions: [{type: Ready, status: 'False'}]}
      gpu_operand_pod_nvidia-driver-0.log: |
        [pod/nvidia-driver-0/nvidia-driver-ctr] ago(2m) modprobe: ERROR: could not insert 'nvidia': No such device
    expect: error
    says: ['gpu-0: No such device']
  - name: it has loaded since
    objects:
      - {kind: Pod, metadata: {namespace: nvidia-gpu-operator, name: nvidia-driver-0}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}}
    logs: *rejected
    expect: recovered
