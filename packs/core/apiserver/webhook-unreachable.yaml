format: 1
id: webhook-unreachable
title: An admission webhook that fails closed cannot be called
severity: error
layer: api-server
explanation: >-
  The API server rejects every write that matches a webhook which it cannot call. So pods are not
  created and operators cannot apply their objects, anywhere in the cluster, and the webhook may
  block its own recovery. A webhook whose Service is gone is a warning until a write fails. It is
  harmless when the webhook fails open.
remedy: >-
  Delete the webhook's configuration only if its add-on is gone or it blocks its own pods, and save it first.
  Otherwise restore its server: `oc -n {{ home }} get pods,endpoints`. This finds the configuration: `oc get
  validatingwebhookconfigurations,mutatingwebhookconfigurations -o
  custom-columns='KIND:.kind,NAME:.metadata.name,HOOKS:.webhooks[*].name' | grep -F {{ webhook }}`.
risk: destructive
references:
  - k8s.io/apiserver/pkg/util/webhook/error.go
  - k8s.io/apiserver/pkg/admission/plugin/webhook/mutating/dispatcher.go
  - openshift/runbooks alerts/machine-config-operator/MachineConfigControllerDrainError.md
reads: Service
select:
  - messages: 'failed calling (?:admission )?webhook "(?<webhook>[^"]+)"(?:: (?<why>.*))?'
    keyed_by: webhook
    unless: failing open|failed open
    # kube-apiserver repeats a fail-open error on a line of its own, which does not say so.
    when: "!message.contains('dispatcher.go') || message.contains('failing closed')"
    let:
      service: why.extract('https://([a-z0-9-]+)[.][a-z0-9-]+[.]svc')
      home: why.extract('https://[a-z0-9-]+[.]([a-z0-9-]+)[.]svc')
      # A Deployment that cannot create its pods is the webhook's victim, not its cause.
      backend: >-
        behind('Deployment', home, service).filter(it, it.condition('ReplicaFailure').status != 'True')[0].metadata.name
      fault: >-
        why.contains('no endpoints available') ? 'has no ready pod' : why.contains('not found') ? 'has no Service'
        : why.contains('x509') ? 'has a certificate that the API server rejects'
        : why.matches('(?i)timeout exceeded|i/o timeout|deadline exceeded') ? 'times out' : 'cannot be called'
    evidence:
      - label: the write fails, because the webhook cannot be called
    finding:
      title: Webhook {{ webhook }} {{ fault }}, so the writes that it checks fail
      grace: 3m
      breaks: Service {{ home }}/{{ service }}
      suspects: Deployment {{ home }}/{{ backend }}
      variants:
        - when: namespace == 'openshift-cluster-version'
          breaks: ['Service {{ home }}/{{ service }}', cluster-version]
  - objects: [ValidatingWebhookConfiguration, MutatingWebhookConfiguration]
    each: object.webhooks
    let:
      webhook: item.name
      home: item.clientConfig.service.namespace
      service: item.clientConfig.service.name
    when: item.failurePolicy == 'Fail' && size(item.rules) > 0 && isAbsent('Service', home, service)
    evidence:
      - {field: item.clientConfig.service, label: this Service does not exist}
      - {field: item.failurePolicy, label: so matching writes are rejected}
    finding:
      title: Webhook {{ webhook }} fails closed, and its Service {{ home }}/{{ service }} does not exist
      severity: warning
      remedy: >-
        Delete the configuration only if its add-on is gone for good, since nothing then enforces its policy.
        Otherwise reinstall the add-on. Save it with `oc get {{ resource }} -o yaml`, then run `oc delete {{ resource
        }}`.
      risk: destructive
finding:
  subject: Webhook {{ webhook }}
  concerns: Service {{ home }}/{{ service }}
tests:
  - name: pods cannot be created, and the API server logs it too
    objects:
      - {kind: ReplicaSet, metadata: {namespace: shop, name: web-6d5f7c9b8}, spec: {replicas: 2}, status: {replicas: 0}}
    events:
      - {about: ReplicaSet/shop/web-6d5f7c9b8, reason: FailedCreate, count: 12, message: &failed 'Error creating: Internal error occurred: failed calling webhook "check.policy.example.test": failed to call webhook: Post "https://gate.policy.svc:443/check?timeout=10s": no endpoints available for service "gate"'}
    logs:
      - {container: openshift-kube-apiserver/kube-apiserver-a/kube-apiserver, lines: [*failed], repeat: 20}
    expect: error
    findings: 1
    says: [has no ready pod, oc -n policy get pods]
  - name: an older wording
    paste: 'Internal error occurred: failed calling admission webhook "check.policy.example.test": Post https://gate.policy.svc:443/check: x509: certificate signed by unknown authority'
    expect: error
    says: [certificate]
  - name: its Service is gone
    empty: [Service]
    objects:
      - kind: ValidatingWebhookConfiguration
        metadata: {name: policy}
        webhooks: [{name: check.policy.example.test, failurePolicy: Fail, rules: [{resources: [pods]}], clientConfig: {service: {namespace: policy, name: gate}}}]
    expect: warning
  - name: the webhook fails open
    logs:
      - container: openshift-kube-apiserver/kube-apiserver-a/kube-apiserver
        lines: ['Failed calling webhook, failing open check.policy.example.test: failed calling webhook "check.policy.example.test": Post "https://gate.policy.svc:443/check": EOF', 'E0615 11:00:00.000000 1 dispatcher.go:214] failed calling webhook "check.policy.example.test": EOF']
        repeat: 20
    expect: quiet
  - name: its Service and Deployment were collected
    objects:
      - {kind: ReplicaSet, metadata: {namespace: shop, name: web-6d5f7c9b8}, spec: {replicas: 2}, status: {replicas: 0}}
      - {kind: Service, metadata: {namespace: policy, name: gate}, spec: {selector: {app: gate}}}
      - {kind: Deployment, metadata: {namespace: policy, name: gatekeeper}, spec: {template: {metadata: {labels: {app: gate}}}}}
    events:
      - {about: ReplicaSet/shop/web-6d5f7c9b8, reason: FailedCreate, count: 12, message: *failed}
    expect: error
    findings: 1
