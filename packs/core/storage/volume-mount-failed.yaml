format: 1
id: volume-mount-failed
title: A volume cannot be attached or mounted
severity: error
explanation: >-
  The pod stays in ContainerCreating until its volumes are attached to the node and mounted. The error's tail
  comes from the storage backend, its driver or `mount`. Failures are harmless once the pod has started.
remedy: >-
  The end of the error is the backend's answer: check there that the volume or export exists, and that the node may
  reach and use it. `oc -n {{ namespace }} describe pod {{ name }}` shows all of it, and `oc adm node-logs {{ node }}
  -u kubelet` the attempts. The kubelet keeps trying.
risk: disruptive
references:
  - k8s.io/kubernetes/pkg/volume/util/operationexecutor/operation_generator.go
select:
  - messages:
      - '(?:MountVolume\.(?:MountDevice|WaitForAttach|NewMounter initialization|(?:NodeAffinity|MountOptionSupport) check)|AttachVolume\.(?:Attach|NewAttacher)|MapVolume\.\w+(?: initialization| check)?) failed for volume "(?<volume>[^"]+)".*'
      - 'MountVolume\.Setup failed while expanding volume for volume "(?<volume>[^"]+)".*'
      # Secrets and ConfigMaps fail in this step too, with other words.
      - 'MountVolume\.SetUp failed for volume "(?<volume>[^"]+)" : (?:mount failed|rpc error|kubernetes\.io/csi|hostPath type check|applyFSGroup).*'
    channels: events
    let:
      driver: message.extract('driver name (\\S+) not found in the list of registered CSI drivers')
    evidence:
      - label: the volume's error
    finding:
      title: "{{ workload ?? 'A pod' }} cannot mount volume {{ volume }}"
      component: Storage
      variants:
        # A timeout does not say why.
        - when: message.matches('(?i)timed out|deadline exceeded|allott?ed time') && !message.contains('mount failed')
          role: symptom
        - when: driver != ''
          subject: CSIDriver {{ driver }}
          title: CSI driver {{ driver }} is not running on {{ node ?? 'the node' }}, so its volumes do not mount
          remedy: Find out why the driver's node pod is not ready there, with `oc get pods -A --field-selector spec.nodeName={{ node }}`.
          risk: read-only
          suspects: operator storage
  - messages: 'Unable to (?:attach or )?mount volumes(?:: unmounted volumes=\[[^\]]*\]| for pod)'
    channels: events
    evidence:
      - label: the kubelet gave up waiting
    finding:
      title: "{{ workload ?? 'A pod' }} times out waiting for its volumes"
      role: symptom
      remedy: Look for a more specific event in `oc -n {{ namespace }} describe pod {{ name }}`, and at `oc get volumeattachment`.
      risk: read-only
finding:
  grace: 7m
tests:
  - name: an NFS export refuses the node
    objects:
      - kind: Pod
        metadata: {name: db-0, namespace: shop}
        spec: {nodeName: worker-1}
        status: {phase: Pending, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(30m)}]}
    events:
      - &refused {about: &pod Pod/shop/db-0, reason: FailedMount, message: 'MountVolume.SetUp failed for volume "pv-1" : mount failed: exit status 32', count: 20}
      - &timeout {about: *pod, reason: FailedMount, message: 'Unable to attach or mount volumes: unmounted volumes=[data], unattached volumes=[data]: timed out waiting for the condition', count: 9}
    expect: error
    findings: 1
    says: [cannot mount volume pv-1]
  - name: the driver is missing
    paste: 'MountVolume.MountDevice failed for volume "pvc-1" : driver name disk.example.com not found in the list of registered CSI drivers'
    expect: error
    subject: CSIDriver disk.example.com
  - name: the attachment fails
    paste: 'AttachVolume.Attach failed for volume "pvc-1" : rpc error: code = Internal desc = disk not found'
    expect: error
  - name: the older timeout
    paste: 'Unable to mount volumes for pod "db-0_shop": timeout expired waiting for volumes to attach or mount'
    expect: error
  - name: a Secret is missing
    events:
      - {about: *pod, reason: FailedMount, message: 'MountVolume.SetUp failed for volume "tls" : secret "web-tls" not found', count: 20}
    expect: quiet
  - name: the pod started afterwards
    objects:
      - kind: Pod
        metadata: {name: db-0, namespace: shop}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(30s)}]}
    events: [*refused, *timeout]
    expect: quiet
  - name: a local volume's path is gone
    paste: 'MountVolume.NewMounter initialization failed for volume "local-1" : path "/mnt/local-storage/a" does not exist'
    expect: error
  - name: the volume belongs on another node
    paste: 'MountVolume.NodeAffinity check failed for volume "local-1" : no matching NodeSelectorTerms'
    expect: error
  - name: the file system cannot be grown
    paste: 'MountVolume.Setup failed while expanding volume for volume "pvc-1" : Expander.NodeExpand failed to expand the volume'
    expect: error
