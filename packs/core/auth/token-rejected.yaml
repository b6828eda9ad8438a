format: 1
id: token-rejected
title: The API server rejects a component's credentials
severity: error
explanation: >-
  A pod whose service account token is no longer valid gets "Unauthorized" for every request. That
  follows a restore, a change of signing key or issuer, a recreated service account, or a wrong clock.
  When the CNI plug-in is rejected, no new pod starts on its node. The API server's own "invalid bearer
  token" lines do not name the client and mostly come from old sessions, so even a flood is only noted.
remedy: >-
  Restart the pod, so that it gets a new token: `oc -n {{ namespace }} delete pod {{ pod }}`. If the new
  one is rejected too, compare the nodes' clocks, and check for a changed issuer with
  `oc get authentication.config.openshift.io cluster -o yaml`.
risk: disruptive
references:
  - kubernetes/apiserver pkg/endpoints/filters/authentication.go
  - kubernetes/apiserver pkg/authentication/request/bearertoken/bearertoken.go
  - k8s.io/client-go/tools/cache/reflector.go
  - k8s.io/client-go/tools/leaderelection/leaderelection.go
  - openshift/multus-cni pkg/multus/multus.go

select:
  - messages: 'Multus: .*pod: Unauthorized'
    channels: [events]
    evidence:
      - label: the CNI plug-in is rejected
    finding:
      subject: Multus
      title: The API server rejects the token of Multus, so new pods get no network
      layer: network
      component: Networking / multus
      breaks: node-network
      remedy: >-
        Restart Multus on the node, so that it writes a new token:
        `oc -n openshift-multus delete pods -l app=multus --field-selector spec.nodeName={{ node }}`.
      risk: disruptive
  - messages:
      - '(?:failed to list \S+(?: Resource=\S+)?|error retrieving resource lock \S+|failed to update lock): Unauthorized'
      - '(?:Error retrieving lease lock|Failed to update lease)" err="Unauthorized'
    channels: [logs, statuses]
    span: 3m
    let:
      pod: "kind == 'Pod' ? name : ''"
    evidence:
      - label: its token is rejected
    finding:
      title: The API server rejects the credentials of {{ workload ?? 'a component' }}
  - messages: 'Unable to authenticate the request.*invalid bearer token'
    channels: [logs]
    containers: kube-apiserver
    count: 1000
    span: 10m
    evidence:
      - label: a client presents a token that is not valid
    finding:
      subject: kube-apiserver
      title: kube-apiserver keeps rejecting invalid bearer tokens
      severity: info
      remedy: >-
        Find the client among the answers with code 401 in the audit log, and restart it or log it in
        again: `oc adm must-gather -- /usr/bin/gather_audit_logs`.
      risk: disruptive
      variants:
        - when: channel == 'paste' && count >= 3
          severity: warning

tests:
  - name: an unready operator is rejected
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, status: {phase: Running, conditions: [{type: Ready, status: "False"}]}}
    logs:
      - {container: shop/web-0/web, repeat: 30, lines: ['Failed to watch *v1.Secret: failed to list *v1.Secret: Unauthorized']}
    expect: error
    says: [oc -n shop delete pod web-0]
  - name: the CNI plug-in is rejected
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, spec: {nodeName: worker-1}, status: {phase: Pending}}
    events:
      - {about: Pod/shop/web-0, reason: FailedCreatePodSandBox, count: 20, message: 'Failed to create pod sandbox: Multus: [shop/web-0/1f2e]: error getting pod: Unauthorized'}
    expect: error
    says: [spec.nodeName=worker-1]
  - name: a flood at the API server
    logs:
      - {container: openshift-kube-apiserver/kube-apiserver-master-0/kube-apiserver, repeat: 1200, lines: &invalid ['"Unable to authenticate the request" err="[invalid bearer token, service account token has expired]"']}
    expect: info
  - name: a few old sessions
    logs:
      - {container: openshift-kube-apiserver/kube-apiserver-master-0/kube-apiserver, repeat: 40, lines: *invalid}
    expect: quiet
  - name: one pasted line is an old session
    paste: |
      "Unable to authenticate the request" err="[invalid bearer token, token lookup failed]"
    expect: info
  - name: the client lists that kind later
    paste: |
      E0312 09:14:07.113000 1 reflector.go:138] failed to list *v1.Secret: Unauthorized
      I0312 09:14:09.113000 1 reflector.go:359] Caches populated for *v1.Secret from informers
    expect: recovered
  - name: a lone log goes on calmly for an hour
    paste: |
      E0312 09:14:07.113000 1 lock.go:1] failed to update lock: Unauthorized
      I0312 10:10:00.000000 1 sync.go:1] synced
      I0312 10:11:00.000000 1 sync.go:1] synced
      I0312 10:12:00.000000 1 sync.go:1] synced
      I0312 10:13:00.000000 1 sync.go:1] synced
      I0312 10:14:00.000000 1 sync.go:1] synced
      I0312 10:15:00.000000 1 sync.go:1] synced
      I0312 10:16:00.000000 1 sync.go:1] synced
      I0312 10:17:00.000000 1 sync.go:1] synced
      I0312 10:18:00.000000 1 sync.go:1] synced
      I0312 10:19:00.000000 1 sync.go:1] synced
    expect: recovered
  - name: a recent client cannot read its lease
    logs:
      - {container: shop/operator-0/manager, repeat: 20, lines: ['"Error retrieving lease lock" err="Unauthorized" lock="shop/operator-lock"']}
    expect: warning
  - name: a recent client cannot renew its lease
    logs:
      - {container: shop/operator-0/manager, repeat: 20, lines: ['"Failed to update lease" err="Unauthorized" lock="shop/operator-lock"']}
    expect: warning
  - name: a dynamic client is rejected
    paste: |
      W0301 10:00:00.000000 1 reflector.go:539] informer.go:108: failed to list example.com/v1, Resource=widgets: Unauthorized
    expect: error
