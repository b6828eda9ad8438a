tests:
  - name: operators on every node are refused, though their pods stay ready
    objects:
      - &dns {kind: Pod, metadata: {namespace: openshift-dns-operator, name: dns}, spec: {nodeName: master-0}}
      - &console {kind: Pod, metadata: {namespace: openshift-console-operator, name: console}, spec: {nodeName: master-1}}
      - &insights {kind: Pod, metadata: {namespace: openshift-insights, name: insights}, spec: {nodeName: master-0}}
    logs:
      - {container: openshift-dns-operator/dns/main, lines: &refused ['Get "https://172.30.0.1:443/api/v1/pods": dial tcp 172.30.0.1:443: connect: connection refused'], repeat: 40}
      - {container: openshift-dns-operator/dns/main, lines: *refused, repeat: 30, from: 5h, until: 4h58m}
      - {container: openshift-dns-operator/dns/main, lines: *refused, repeat: 4, from: 3h, until: 2h59m}
      - {container: openshift-console-operator/console/main, lines: *refused, repeat: 40}
      - {container: openshift-insights/insights/main, lines: *refused, repeat: 40}
    expect: error
    findings: 1
    subject: API service 172.30.0.1:443
    says: [are refused, 'console, dns and insights', 2 outages, 4 failed connections came in 1 small burst]

  - name: one node's pods time out
    objects: [*dns, *console, *insights]
    logs:
      - {container: openshift-dns-operator/dns/main, lines: &silent ['dial tcp 172.30.0.1:443: i/o timeout'], repeat: 40}
      - {container: openshift-insights/insights/main, lines: ['dial tcp 172.30.0.1:443: connect: no route to host'], repeat: 40}
    expect: warning
    says: [Pods on node master-0, spec.nodeName=master-0]

  - name: one namespace's pods time out
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: a}, spec: {nodeName: worker-0}}
      - {kind: Pod, metadata: {namespace: shop, name: b}, spec: {nodeName: worker-1}}
    logs:
      - {container: shop/a/main, lines: *silent, repeat: 40}
      - {container: shop/b/main, lines: *silent, repeat: 40}
    expect: warning
    says: [Pods in namespace shop, oc -n shop get networkpolicy]

  - name: the service network is not the default
    objects:
      - &network {kind: Network, metadata: {name: cluster}, status: {serviceNetwork: [10.96.0.0/12, 'fd02::/112']}}
    logs:
      - {container: shop/a/main, lines: ['dial tcp 10.96.0.1:443: getsockopt: connection refused'], repeat: 40}
      - {container: shop/b/main, lines: *refused, repeat: 40}
    expect: warning
    findings: 1
    subject: API service 10.96.0.1:443

  - name: an operator is degraded over IPv6
    objects:
      - *network
      - kind: ClusterOperator
        metadata: {name: storage}
        status: {conditions: [{type: Degraded, status: "True", lastTransitionTime: ago(20m), message: 'Get "https://[fd02::1]:443/apis/apps/v1": dial tcp [fd02::1]:443: connect: network is unreachable'}]}
    expect: error
    says: [The storage operator is a victim]

  - name: the Service gives the address
    objects:
      - {kind: Service, metadata: {namespace: default, name: kubernetes}, spec: {clusterIP: 192.168.4.129}}
    logs:
      - {container: shop/a/main, lines: ['Get "https://192.168.4.129:443/api?timeout=32s": net/http: TLS handshake timeout'], repeat: 40}
    expect: warning

  - name: a pasted URL gives the address
    paste: 'Get "https://10.43.0.1:443/api/v1/nodes": dial tcp 10.43.0.1:443: i/o timeout'
    expect: error

  - name: a component's own endpoint
    logs:
      - {container: shop/a/main, lines: ['Get "https://api.example.test:6443/api/v1/nodes": dial tcp 192.0.2.7:6443: i/o timeout'], repeat: 40}
    expect: warning
    subject: API endpoint api.example.test:6443

  - name: oc is refused
    paste: The connection to the server api.example.test:6443 was refused - did you specify the right host or port?
    expect: error

  - name: the installer waited for the API, which then came up
    paste: |
      time="2025-06-15T11:00:00Z" level=debug msg="Still waiting for the Kubernetes API: Get \"https://api.example.test:6443/version\": dial tcp 192.0.2.7:6443: connect: connection refused"
      time="2025-06-15T11:01:00Z" level=info msg="Waiting up to 30m0s for bootstrapping to complete..."
    expect: quiet

  - name: an outage that is over
    logs:
      - {container: shop/a/main, lines: *refused, repeat: 40, from: 50m, until: 45m}
    expect: recovered
    says: [span 5m]

  - name: a roll-out scatters a few errors
    logs:
      - {container: shop/a/main, lines: *refused, repeat: 4, from: 16m}
    expect: quiet

  - name: new lines quote an old error
    logs:
      - {container: openshift-etcd-operator/a/main, lines: ['reason: ''OperatorStatusChanged'' Degraded message changed from "dial tcp 172.30.0.1:443: i/o timeout" to ""'], repeat: 40}
    expect: quiet

  - name: other servers are unreachable
    paste: |
      dial tcp 172.30.0.10:443: i/o timeout
      Get "https://192.0.2.1:443/healthz": dial tcp 192.0.2.1:443: i/o timeout
      Post "https://10.128.2.9:9095/api/v2/alerts": dial tcp 10.128.2.9:9095: connect: connection refused
      failing or missing response from https://10.128.2.8:6443/apis/x.io/v1: Get "https://10.128.2.8:6443/apis/x.io/v1": dial tcp 10.128.2.8:6443: i/o timeout
    expect: quiet

  - name: each local API server is away for its roll-out
    objects:
      - &operator {kind: ClusterOperator, metadata: {name: kube-apiserver}}
    logs:
      - {container: openshift-kube-scheduler/a/sidecar, lines: &local ['Get "https://localhost:6443/api/v1/secrets": dial tcp [::1]:6443: connect: connection refused'], repeat: 20, from: 9m, until: 5m}
      - {container: openshift-kube-scheduler/b/sidecar, lines: *local, repeat: 20, from: 4m, until: 0m}
    expect: quiet

  - name: a local API server stays away
    objects: [*operator]
    logs:
      - {container: openshift-kube-scheduler/a/sidecar, lines: *local, repeat: 40}
    expect: warning
  - name: kubeadm's service address, without a URL
    paste: |
      cannot start: dial tcp 10.96.0.1:443: getsockopt: no route to host
    expect: error
  - name: in a lone log, any later answer of the API ends the outage
    paste: |
      E0312 09:14:07.000000 1 leaderelection.go:436] error retrieving resource lock shop/web: Get "https://172.30.0.1:443/apis/coordination.k8s.io/v1/namespaces/shop/leases/web": dial tcp 172.30.0.1:443: i/o timeout
      I0312 09:14:30.000000 1 reflector.go:368] Caches populated for *v1.Pod from informers
    expect: recovered
  - name: its caches fill after all
    paste: |
      E0312 09:14:07.000000 1 reflector.go:138] failed to list *v1.Pod: Get "https://172.30.0.1:443/api/v1/pods": dial tcp 172.30.0.1:443: connect: no route to host
      I0312 09:14:09.000000 1 base_controller.go:72] Caches are synced for shop
    expect: recovered
  - name: the process carries on for some minutes
    paste: |
      E0312 09:14:07.000000 1 main.go:70] Get "https://172.30.0.1:443/api/v1/pods": dial tcp 172.30.0.1:443: i/o timeout
      I0312 09:15:00.000000 1 sync.go:1] order 1 shipped
      I0312 09:17:00.000000 1 sync.go:1] order 2 shipped
    expect: warning
  - name: the process shuts down calmly
    paste: |
      E0312 09:14:07.000000 1 main.go:70] Get "https://172.30.0.1:443/api/v1/pods": dial tcp 172.30.0.1:443: i/o timeout
      I0312 09:14:07.100000 1 main.go:80] stopping workers
      I0312 09:14:07.200000 1 main.go:81] stopped
    expect: error
  - name: the reporter masked the address
    paste: |
      Get "https://x.x.x.x:443/api/v1/namespaces/kube-system/configmaps/web": dial tcp x.x.x.x:443: connect: connection refused
    expect: error
    says: ["x.x.x.x:443"]
