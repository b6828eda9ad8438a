format: 1
id: host-service-failed
title: A service that a node needs does not start
severity: error
role: symptom
layer: nodes
component: RHCOS
explanation: >-
  Without the runtime, the kubelet or the bridge that ovs-configuration makes, a node never gets ready, and
  without bootkube no install begins. The unit's own earlier lines, or those of a unit that it needs, say why.
  It is harmless when the node is ready.
remedy: >-
  On the host, list what failed with `systemctl --failed`, and read why with `journalctl -b -u {{ unit }}`.
risk: read-only
references:
  - https://github.com/okd-project/okd/issues/779
  - https://github.com/okd-project/okd/issues/848
select:
  - messages:
      - '(?<unit>kubelet|crio(?:-configure)?|bootkube|release-image(?:-pivot)?|node-image-pull|ovs-configuration|ovs-vswitchd|nodeip-configuration|machine-config-daemon-(?:firstboot|pull))\.service(?:: Failed at step [^\n]+|: Failed with result ''(?:exit-code|timeout|core-dump|oom-kill|start-limit-hit)''|: Main process exited, code=exited, status=[1-9]\d*/\w+|/start failed with result ''dependency''|: Scheduled restart job, restart counter is at \d\d+)'
    channels: journals
    recovered_by: Successfully registered node|bootkube\.service complete
    when: "get('Node', node).condition('Ready').status != 'True'"
    evidence:
      - label: systemd cannot start it
finding:
  subject: "{{ unit }} on {{ node ?? 'a host' }}"
  title: "{{ unit }}.service does not start on {{ node ?? 'a host' }}"
  breaks: node

tests:
  - name: its program is missing
    paste: 'kubelet.service: Failed at step EXEC spawning /usr/bin/hyperkube: No such file or directory'
    expect: error
    says: [journalctl -b -u kubelet]
  - name: a unit that it needs has failed
    paste: "Mar 12 09:14:07 bootstrap systemd[1]: bootkube.service: Job bootkube.service/start failed with result 'dependency'."
    expect: error
  - name: the node is ready
    objects:
      - {kind: Node, metadata: {name: master-0}, status: {conditions: [{type: Ready, status: "True"}]}}
    logs:
      - {journal: kubelet, node: master-0, repeat: 9, lines: ["kubelet.service: Failed with result 'exit-code'."]}
    expect: quiet
  - name: it has been restarted again and again
    paste: |
      Feb 10 10:21:53 bootstrap systemd[1]: bootkube.service: Scheduled restart job, restart counter is at 212.
    expect: error
  - name: a first restart
    paste: |
      Feb 10 10:21:53 bootstrap systemd[1]: bootkube.service: Scheduled restart job, restart counter is at 1.
    expect: quiet
  - name: the journal ends at its exit
    paste: |
      Nov 25 11:00:40 master-1 systemd[1]: machine-config-daemon-firstboot.service: Main process exited, code=exited, status=1/FAILURE
    expect: error
  - name: it never says that it is ready
    paste: "Nov 25 11:00:40 master-1 systemd[1]: crio.service: Failed with result 'timeout'."
    expect: error
