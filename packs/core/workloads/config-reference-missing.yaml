format: 1
id: config-reference-missing
title: A pod refers to a missing Secret, ConfigMap or key
severity: error
explanation: >-
  The kubelet cannot build a container's environment or fill a volume, so the pod waits in
  CreateContainerConfigError or ContainerCreating. It is harmless when the object appears within minutes, and a
  warning for a user's workload that is still up.
remedy: >-
  Restore what is missing, or correct the reference. `oc -n {{ namespace }} get {{ source }}` lists those that exist.
risk: disruptive
references:
  - k8s.io/kubernetes/pkg/kubelet/kubelet_pods.go
  - k8s.io/kubernetes/pkg/volume/configmap/configmap.go
  - k8s.io/kubernetes/pkg/volume/secret/secret.go
select:
  - messages: 'couldn''+t find key (?<key>\S+) in (?<source>Secret|ConfigMap) [a-z0-9-]+/(?<missing>[a-z0-9.-]+)'
    channels: [statuses, events]
    evidence:
      - label: this key is missing
    finding:
      title: "{{ source }} {{ missing }} lacks the key {{ key }}, so {{ workload ?? 'a pod' }} cannot start"
  - messages: '(?<source>secret|configmap)s? "(?<missing>[^" ]+)" not found'
    channels: statuses
    reasons: CreateContainerConfigError
    when: channel != 'paste' && channel != 'installer'
    evidence:
      - label: the container's environment needs it
  - messages: '(?:(?-i:Failed [^\n]*\bError): |CreateContainerConfigError:? "?)(?<source>secret|configmap)s? "(?<missing>[^" ]+)" not found'
    channels: statuses
    when: channel == 'paste' || kind == 'ClusterOperator'
    evidence:
      - label: the container's environment needs it
  - messages: '^Error: (?<source>secret|configmap)s? "(?<missing>[^" ]+)" not found'
    channels: events
    reasons: Failed
    when: kind == 'Pod'
    evidence:
      - label: the container's environment needs it
  # A volume's missing Secret is serving-cert-secret-missing's.
  - messages: 'MountVolume\.SetUp failed for volume "[^"]+" : (?<source>configmap)s? "(?<missing>[^" ]+)" not found'
    channels: events
    when: &waits kind == '' || object.status.phase == 'Pending'
    evidence:
      - label: a volume needs it
  - messages: 'MountVolume\.SetUp failed for volume "(?<volume>[^"]+)" : (?:configmap )?references non-existent (?:config|secret) key: (?<key>[\w.-]+)'
    channels: events
    when: *waits
    evidence:
      - label: this key is missing
    finding:
      subject: "volume {{ volume }} of {{ origin }}"
      title: "Volume {{ volume }} asks for the missing key {{ key }}, so {{ workload ?? 'a pod' }} cannot start"
      remedy: >-
        Add the key to the volume's ConfigMap or Secret, or correct the volume's `items` with
        `oc -n {{ namespace }} edit {{ resource }}`.
      risk: disruptive
finding:
  subject: "{{ source.lowerAscii() }} {{ namespace ?? 'a namespace' }}/{{ missing }}"
  title: The {{ source }} {{ missing }} is missing, so {{ workload ?? 'a pod' }} cannot start
  grace: 5m
  variants:
    - when: >-
        namespace != '' && !isPlatform(namespace) &&
        ![objects('Deployment', namespace), objects('StatefulSet', namespace)].flatten().exists(w,
        workload == w.kind + ' ' + namespace + '/' + w.metadata.name && w.status.readyReplicas == 0)
      severity: warning

tests:
  - name: a key is missing
    objects:
      - {kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 1}, status: {replicas: 1, readyReplicas: 0}}
      - kind: Pod
        metadata:
          name: web-7d9f8b6c5d-x2k4q
          namespace: shop
          ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9f8b6c5d}]
        spec: {nodeName: worker-1}
        status:
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          containerStatuses:
            - name: main
              ready: false
              state: {waiting: {reason: CreateContainerConfigError, message: 'couldn''t find key password in Secret shop/db'}}
    expect: error
    says: [lacks the key password]
  - name: a ConfigMap is missing, and the workload is still up
    objects:
      - {kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 2}, status: {replicas: 2, readyReplicas: 1}}
      - kind: Pod
        metadata:
          name: web-7d9f8b6c5d-x2k4q
          namespace: shop
          ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9f8b6c5d}]
        spec: {nodeName: worker-1}
        status:
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          containerStatuses:
            - {name: main, ready: false, state: {waiting: {reason: CreateContainerConfigError, message: 'configmap "settings" not found'}}}
    expect: warning
    subject: configmap shop/settings
  - name: pasted
    paste: 'Warning  Failed  2m (x12 over 5m)  kubelet  Error: secret "db" not found'
    expect: error
    findings: 1
  - name: it has only just been created
    objects:
      - kind: Pod
        metadata:
          name: web-7d9f8b6c5d-x2k4q
          namespace: shop
          ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9f8b6c5d}]
        spec: {nodeName: worker-1}
        status:
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(1m)}]
          containerStatuses:
            - {name: main, ready: false, state: {waiting: {reason: CreateContainerConfigError, message: 'secret "db" not found'}}}
    expect: info
  - name: a volume's Secret is another check
    paste: 'Warning  FailedMount  2m  kubelet  MountVolume.SetUp failed for volume "tls" : secret "tls" not found'
    expect: quiet
  - name: a program's own look-up is no container's environment
    paste: 'E0312 09:14:07.113000 1 gather.go:1] function "settings" failed with the error: configmaps "settings" not found'
    expect: quiet
  - name: a volume's ConfigMap is missing
    objects:
      - &waiting
        kind: Pod
        metadata: {name: dns-0, namespace: openshift-dns}
        spec: {nodeName: worker-1}
        status: {phase: Pending, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]}
    events:
      - &unmounted {about: Pod/openshift-dns/dns-0, reason: FailedMount, count: 20, message: 'MountVolume.SetUp failed for volume "config" : configmap "settings" not found'}
    expect: error
    subject: configmap openshift-dns/settings
  - name: the pod runs, so its volume was filled
    objects:
      - kind: Pod
        metadata: {name: dns-0, namespace: openshift-dns}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(20m)}]}
    events: [*unmounted]
    expect: quiet
  - name: a volume's key is missing
    objects: [*waiting]
    events:
      - {about: Pod/openshift-dns/dns-0, reason: FailedMount, count: 20, message: 'MountVolume.SetUp failed for volume "config" : configmap references non-existent config key: Corefile'}
    expect: error
    says: [missing key Corefile]
  - name: a Secret's key is missing, pasted
    paste: 'Warning  FailedMount  2m  kubelet  MountVolume.SetUp failed for volume "tls" : references non-existent secret key: ca.crt'
    expect: error
    says: [missing key ca.crt]
  - name: only an event has the kubelet's message
    paste: |
      NAME    READY   STATUS                       RESTARTS   AGE
      web-0   0/1     CreateContainerConfigError   0          12m

      LAST SEEN   TYPE      REASON   OBJECT      MESSAGE
      2m          Warning   Failed   pod/web-0   Error: secret "db" not found
    expect: error
