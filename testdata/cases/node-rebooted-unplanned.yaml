tests:
  - name: the kubelet starts twice and never stops
    logs:
      - &first {journal: kubelet, node: worker-1, from: 6h, lines: [Starting Kubernetes Kubelet...]}
      - &second {journal: kubelet, node: worker-1, from: 2h, lines: [Starting Kubernetes Kubelet...]}
    expect: warning
    says: [Node worker-1 has rebooted without shutting down, '2025-06-15 10:00']
  - name: it had run since before the journal begins
    logs:
      - {journal: kubelet, node: worker-1, from: 8h, until: 125m, repeat: 9, lines: [SyncLoop]}
      - *second
    expect: warning
  - name: an orderly reboot
    logs:
      - *first
      - {journal: kubelet, node: worker-1, from: 125m, lines: [Stopping Kubernetes Kubelet...]}
      - *second
    events:
      - &rebooted {about: Node/worker-1, reason: Rebooted, from: 119m, message: 'Node worker-1 has been rebooted, boot id: 1f0c'}
    expect: quiet
  - name: only the kubelet crashed
    logs:
      - *first
      - {journal: kubelet, node: worker-1, from: 121m, lines: ['kubelet.service: Main process exited, code=exited, status=1/FAILURE']}
      - *second
    expect: quiet
  - name: each master starts once
    files:
      host_service_logs/masters/kubelet_service.log: |
        Jun 15 06:00:00.000000 master-0 systemd[1]: Starting Kubernetes Kubelet...
        Jun 15 09:00:00.000000 master-1 systemd[1]: Starting Kubernetes Kubelet...
    expect: quiet
  - name: the whole journal has the kernel's last words
    files:
      nodes/worker-1/journal: |
        ago(9h) localhost kernel: Linux version 5.14.0
        ago(8h) worker-1 systemd[1]: Reached target System Reboot.
        ago(475m) localhost kernel: Linux version 5.14.0
        ago(3h) worker-1 systemd[4100]: Reached target Shutdown.
        ago(65m) worker-1 kernel: watchdog: BUG: soft lockup - CPU#3 stuck for 22s!
        ago(1h) localhost kernel: Linux version 5.14.0
    expect: warning
    says: ['has rebooted without shutting down, after "BUG: soft lockup"']
  - name: it crashed last week
    logs:
      - {journal: kubelet, node: worker-1, from: 160h, lines: [Starting Kubernetes Kubelet...]}
      - {journal: kubelet, node: worker-1, from: 100h, lines: [Starting Kubernetes Kubelet...]}
    expect: recovered
  - name: only an event tells
    events: [*rebooted]
    expect: info
  - name: a machine config asked for it
    logs: [*second]
    events:
      - *rebooted
      - {about: Node/worker-1, reason: Reboot, type: Normal, from: 124m, message: Node will reboot into config rendered-worker-1}
    expect: quiet
