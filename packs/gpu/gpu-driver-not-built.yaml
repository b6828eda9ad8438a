format: 1
id: gpu-driver-not-built
title: The NVIDIA driver cannot be built for a node's kernel
severity: error
explanation: >-
  The driver is compiled on each node, in the release's Driver Toolkit image. If that image is missing, the container
  falls back to RHEL packages, which need a subscription. A driver that is older than the kernel does not compile, as
  is common after a cluster update.
remedy: >-
  Check that `oc -n openshift get imagestream driver-toolkit -o yaml` has imported a tag for the node's RHCOS version,
  and that the ClusterPolicy uses the Driver Toolkit. If the compiler fails, move to an operator and driver version
  that support this OpenShift release.
risk: disruptive
references:
  - NVIDIA/gpu-driver-container rhel9/nvidia-driver
  - NVIDIA/gpu-driver-container rhel9/ocp_dtk_entrypoint

select:
  - messages:
      - '^[^+]*?(?P<why>Could not resolve Linux kernel version|FATAL: (?:failed to (?:install|reach|update)|no NVIDIA driver generated).*)'
      - '(?P<why>Unable to find a match: kernel-.*)'
      - '(?P<why>nvidia[\w/.-]*\.[ch]:\d+:\d+: (?:fatal )?error: .*)'
      - '(?P<why>modpost: GPL-incompatible module nvidia.*)'
    channels: logs
    containers: [nvidia-driver-ctr, all-containers, openshift-driver-toolkit-ctr]
    keyed_by: []
    count: 1
    window: 30m
    when: channel == 'logs' || why.matches('(?i)nvidia|Linux kernel version|RHEL entitlement')
    evidence:
      - label: the build stops here

finding:
  title: "The NVIDIA driver cannot be built on {{ node ?? 'a node' }}: {{ gist(why) }}"
  breaks: [workload, "ClusterPolicy.nvidia.com {{ objects('ClusterPolicy.nvidia.com')[0].metadata.name }}"]
  variants:
    - when: object.condition('Ready').status == 'True'
      state: recovered

tests:
  - name: the driver is older than the kernel
    objects:
      - {apiVersion: nvidia.com/v1, kind: ClusterPolicy, metadata: {name: gpu-cluster-policy}}
      - {kind: Pod, metadata: {namespace: nvidia-gpu-operator, name: nvidia-driver-0}, status: {phase: Running, conditions: [{type: Ready, status: 'False'}]}}
    logs:
      - {container: nvidia-gpu-operator/nvidia-driver-0/openshift-driver-toolkit-ctr, lines: ["/usr/src/nvidia-525.60.13/kernel/nvidia/nv-mmap.c:454:23: error: assignment of read-only member 'vm_flags'"]}
    expect: error
  - name: the fallback has no subscription
    paste: 'FATAL: failed to install elfutils-libel-devel. RHEL entitlement may be improperly deployed.'
    expect: error
  - name: a compiler's warning
    logs:
      - {container: nvidia-gpu-operator/nvidia-driver-0/openshift-driver-toolkit-ctr, lines: ['/usr/src/nvidia-550.90.07/kernel/nvidia/nv-mmap.c:321:5: warning: conflicting types']}
    expect: quiet
