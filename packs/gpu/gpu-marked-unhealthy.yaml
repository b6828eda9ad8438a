format: 1
id: gpu-marked-unhealthy
title: The device plug-in has withdrawn a GPU after a critical error
severity: error
explanation: >-
  The driver reported an Xid error that is not an application's own, such as 79 for a card that fell off the bus or 48
  for a memory error. The plug-in says so once, and does not offer that GPU again until it restarts.
remedy: >-
  Save the output of nvidia-bug-report.sh from the driver's pod, and look Xid {{ xid }} up in NVIDIA's catalogue. Then
  drain and reboot {{ node ?? 'the node' }}. If the error returns, have the hardware checked.
risk: disruptive
references:
  - NVIDIA/k8s-device-plugin internal/rm/health.go

select:
  - messages: 'XidCriticalError: Xid=(?P<xid>\d+) on Device=(?P<device>[\w-]+).*unhealthy'
    channels: logs
    containers: [nvidia-device-plugin, nvidia-device-plugin-ctr]
    count: 1
    window: 720h
    recovered_by: Starting Plugins
    evidence:
      - label: this GPU is no longer offered

finding:
  subject: "{{ device }}"
  title: A GPU of {{ node ?? 'a node' }} is out of service after Xid error {{ xid }}

tests:
  - name: a card fell off the bus
    logs:
      - &xid {container: nvidia-gpu-operator/plugin-0/nvidia-device-plugin, from: 3h, lines: ['health.go:165] XidCriticalError: Xid=79 on Device=GPU-1a2b; marking device as unhealthy.']}
    expect: warning
    subject: GPU-1a2b
  - name: the plug-in has restarted
    logs:
      - *xid
      - {container: nvidia-gpu-operator/plugin-0/nvidia-device-plugin, from: 1h, lines: ['main.go:256] Starting Plugins.']}
    expect: recovered
