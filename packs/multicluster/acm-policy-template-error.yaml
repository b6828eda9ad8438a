format: 1
id: acm-policy-template-error
title: A policy cannot be evaluated
severity: error
explanation: >-
  The policy shows as a violation, but nothing was checked or enforced, because its template is invalid, cannot
  be resolved, or is of a kind that the cluster lacks. A plain violation is the policy working, and is left out.
remedy: >-
  Correct the template in the root policy, {{ name }}, since the hub overwrites each cluster's copy. If the
  policy is enforced, check first what it will then change on every cluster. If a mapping is not found, enable
  the add-on or install the operator that provides that kind.
risk: disruptive
references:
  - open-cluster-management-io/governance-policy-framework-addon controllers/templatesync/template_sync.go

select:
  - objects: Policy.policy.open-cluster-management.io
    each: object.status.details
    let:
      said: item.history[0]
    when: said.message.contains('template-error;')
    evidence:
      - {field: said.message, label: why it cannot be evaluated}

finding:
  subject: Policy {{ name }}
  title: "Policy {{ name }} cannot be evaluated on {{ namespace }}: {{ gist(said.message.extract('template-error; *(.*)')) }}"
  since: said.lastTimestamp
  grace: 5m
  breaks: object

tests:
  - name: the cluster lacks the kind
    objects:
      - apiVersion: policy.open-cluster-management.io/v1
        kind: Policy
        metadata: &policy {name: policies.limits, namespace: edge}
        status: {details: [{history: [&error {lastTimestamp: ago(1h), message: 'NonCompliant; template-error; Mapping not found, check if the CRD is deployed'}]}]}
    expect: error
    says: [Mapping not found]
  - name: it was mended, and now finds a violation
    objects:
      - {apiVersion: policy.open-cluster-management.io/v1, kind: Policy, metadata: *policy, status: {details: [{history: [{message: 'NonCompliant; violation - limitranges not found'}, *error]}]}}
    expect: quiet
