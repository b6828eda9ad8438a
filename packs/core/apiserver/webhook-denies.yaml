format: 1
id: webhook-denies
title: An admission webhook or policy keeps denying a controller's requests
severity: error
component: The owner of the webhook or policy
explanation: >-
  A webhook or a validating admission policy rejects what a controller has to do, so an operator
  cannot apply its objects, a workload gets no pods, or a drain cannot evict. In a user's namespace
  it is a warning. It is harmless when it rejects a user's bad object once.
remedy: >-
  Change the object so that it passes. If it is the platform's and {{ webhook ?? 'the webhook' }} is not, exempt the
  platform's namespaces and service accounts from that instead. Find it in `oc get
  validatingwebhookconfigurations,mutatingwebhookconfigurations`, or for a policy in `oc get
  validatingadmissionpolicies`.
risk: disruptive
references:
  - k8s.io/apiserver/pkg/admission/plugin/webhook/errors/statuserror.go
  - k8s.io/apiserver/pkg/admission/plugin/policy/validating/dispatcher.go
  - k8s.io/apiserver/pkg/admission/plugin/policy/generic/policy_dispatcher.go
select:
  - messages:
      - 'admission webhook "(?<webhook>[^"]+)" denied the request:? ?(?<why>.*)'
      - "ValidatingAdmissionPolicy '(?<webhook>[^']+)'(?: with binding '[^']+')? denied request: (?<why>.*)"
      - "\\bpolicy '(?<webhook>[^']+)' with binding '[^']+' denied request: (?<why>.*)"
    keyed_by: webhook
    span: 3m
    # These two log every user's rejected requests.
    when: "!(channel == 'logs' && namespace in ['openshift-kube-apiserver', 'openshift-kube-controller-manager'])"
    evidence:
      - label: the request is denied
finding:
  subject: Webhook {{ webhook }}
  title: '{{ webhook }} keeps denying requests'
  notes: 'Its reason: {{ why }}'
  variants:
    - when: namespace == 'openshift-cluster-version'
      breaks: cluster-version
    - when: message.contains('error when evicting')
      breaks: operator machine-config
    - when: namespace != '' && !isPlatform(namespace)
      severity: warning
      remedy: >-
        Change the object so that it passes, or ask the owner of {{ webhook }} to exempt namespace {{ namespace }}.
        The refusals are in `oc -n {{ namespace }} get events --field-selector type=Warning`.
      risk: disruptive
tests:
  - name: an operator cannot apply its object
    objects:
      - kind: ClusterOperator
        metadata: {name: dns}
        status: {conditions: [{type: Degraded, status: "True", message: &denied 'failed to update daemonset: admission webhook "check.policy.example.test" denied the request: host paths are not allowed'}]}
    expect: error
    says: [host paths are not allowed]
  - name: a policy denies a user's pods
    events:
      - {about: ReplicaSet/shop/web-6d5f7c9b8, reason: FailedCreate, count: 12, message: "pods \"web\" is forbidden: ValidatingAdmissionPolicy 'limits' with binding 'limits' denied request: set a memory limit"}
    expect: warning
  - name: the API server logs its users' rejections
    logs:
      - {container: openshift-kube-apiserver/kube-apiserver-a/kube-apiserver, lines: [*denied], repeat: 20}
    expect: quiet
  - name: a policy that cannot be evaluated names no binding
    paste: "ValidatingAdmissionPolicy 'require-owner' denied request: failed to configure policy: failed to find resource referenced by paramKind"
    expect: error
    says: [require-owner]
  - name: a mutating policy
    paste: |
      pods "web-0" is forbidden: policy 'add-sidecar' with binding 'everywhere' denied request: expression failed
    expect: error
    says: ['add-sidecar']
    never_says: ['mutatingwebhookconfigurations,validatingadmissionpolicies']
  - name: a user's workload is refused
    events:
      - {about: ReplicaSet/shop/web-7d9c5b6f4, reason: FailedCreate, count: 15, message: 'admission webhook "check.example.com" denied the request: no owner label'}
    expect: warning
    says: [exempt namespace shop]
