format: 1
id: immutable-field-changed
title: An update tries to change a field that is fixed
severity: error
explanation: >-
  Some fields are set for good when an object is created, such as most of a StatefulSet, a Job's template, a
  Service's address and a binding's role. Whoever wants another value fails for ever, while the old object
  works on. It is harmless when the object is recreated straight after. Selectors have a check of their own.
remedy: >-
  Delete the object only if the change cannot be undone, it holds no data, and whatever manages it will make it anew.
  Save it first. In its namespace, `oc delete {{ sort }} {{ target }} --cascade=orphan` leaves its pods running.
risk: destructive
references:
  - https://github.com/dragonflydb/dragonfly-operator/issues/555
  - k8s.io/kubernetes/pkg/apis/apps/validation/validation.go
  - k8s.io/kubernetes/pkg/apis/core/validation/validation.go
  - k8s.io/kubernetes/pkg/apis/rbac/validation/validation.go
select:
  - messages:
      - '(?<sort>StatefulSet)(?:\.apps)? "(?<target>[\w.-]+)" is invalid: spec: Forbidden: updates to statefulset spec for fields other than'
      - '(?<sort>Job)(?:\.batch)? "(?<target>[\w.-]+)" is invalid: \[?spec\.template: Invalid value: .*?: field is immutable'
      - '(?<sort>Service) "(?<target>[\w.-]+)" is invalid: \[?spec\.clusterIP\S* Invalid value: .{1,120}? (?:field is immutable|may not change once set)'
      - '(?<sort>(?:Cluster)?RoleBinding)\S* "(?<target>[\w.:-]+)" is invalid: roleRef: Invalid value: .*?: (?:cannot change roleRef|field is immutable)'
    unless: recreating StatefulSet because
    span: 3m
    evidence:
      - label: the API server refuses the change
finding:
  subject: "{{ sort }} {{ target }}"
  title: An update cannot change a fixed field of {{ sort }} {{ target }}

tests:
  - name: an operator keeps trying
    logs:
      - {container: shop/operator-0/manager, repeat: 20, lines: &refused ['StatefulSet.apps "ledger" is invalid: spec: Forbidden: updates to statefulset spec for fields other than ''replicas'' are forbidden']}
    expect: warning
    says: [oc delete StatefulSet ledger --cascade=orphan]
  - name: a status that YAML has folded
    paste: |2
        - lastTransitionTime: "2024-03-12T09:14:07Z"
          message: 'cannot apply: Service "ledger" is invalid: spec.clusterIP: Invalid
            value: "": field is
            immutable'
          status: "True"
    expect: error
    cites: ["Invalid\n      value"]
  - name: a Job
    paste: 'Job.batch "migrate" is invalid: spec.template: Invalid value: core.PodTemplateSpec{}: field is immutable'
    expect: error
  - name: a binding
    paste: 'ClusterRoleBinding.rbac.authorization.k8s.io "ledger" is invalid: roleRef: Invalid value: rbac.RoleRef{Kind:"ClusterRole", Name:"view"}: cannot change roleRef'
    expect: error
  - name: it was recreated at once
    logs:
      - {container: shop/operator-0/manager, lines: *refused}
    expect: quiet
  - name: an operator reports that the error has gone
    paste: 'Status for clusteroperator/storage changed: Degraded message changed from "Service \"ledger\" is invalid: spec.clusterIP: Invalid value: \"\": field is immutable" to "All is well"'
    expect: recovered
  - name: an operator reports that it has come
    paste: 'Status for clusteroperator/storage changed: Degraded message changed from "All is well" to "Service \"ledger\" is invalid: spec.clusterIP: Invalid value: \"\": field is immutable"'
    expect: error
  - name: a binding, as the latest releases word it
    paste: 'The RoleBinding "ledger" is invalid: roleRef: Invalid value: {"APIGroup":"rbac.authorization.k8s.io","Kind":"Role","Name":"view"}: field is immutable'
    expect: error
  - name: a Service with two addresses
    paste: |
      Service "web" is invalid: spec.clusterIPs[0]: Invalid value: []string{"172.30.0.9", "fd02::9"}: may not change once set
    expect: error
