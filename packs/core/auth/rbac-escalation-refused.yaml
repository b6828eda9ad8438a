format: 1
id: rbac-escalation-refused
title: An operator may not create a role with rights that it lacks
severity: error
explanation: >-
  The API server lets nobody create or bind a role with rights that they do not hold themselves. An
  operator that is refused in this way cannot give its operands their roles, so its install or update
  stops there. A few refusals while the operator's own roles are being updated are harmless.
remedy: >-
  Restore the roles that came with the operator. This shows what it holds: `oc auth can-i --list --as={{ user }}`. If
  they are intact and it is part of the platform, report a bug and do not widen them. Give any other operator the
  listed rights only if you trust it with them.
risk: disruptive
references:
  - kubernetes/kubernetes pkg/registry/rbac/validation/rule.go
reads: [InstallPlan, ClusterServiceVersion, Subscription]

select:
  - messages:
      - '(?:"(?P<role>[^"\s]+)" is forbidden: )?user "(?P<user>[^"\s]+)" \(groups=.*?\) is attempting to grant RBAC permissions not currently held'
      - '"(?P<role>[^"\s]+)" is forbidden: attempt to grant extra privileges(?:.*user=&\{(?P<user>[\w:@.-]+))?'
    keyed_by: user
    span: 3m
    window: 17m
    evidence:
      - label: the operator lacks the rights that it tries to grant

finding:
  subject: "{{ user }}"
  title: "{{ user ?? workload ?? 'A client' }} may not create or bind {{ role ?? 'a role' }}, because it lacks those rights itself"

tests:
  - name: an operator is degraded by it
    objects:
      - kind: ClusterOperator
        metadata: {name: storage}
        status:
          conditions:
            - type: Degraded
              status: "True"
              lastTransitionTime: ago(40m)
              message: 'clusterroles.rbac.authorization.k8s.io "csi-attacher" is forbidden: user "system:serviceaccount:csi:operator" (groups=["system:serviceaccounts" "system:authenticated"]) is attempting to grant RBAC permissions not currently held: {APIGroups:[""], Resources:["nodes"], Verbs:["patch"]}'
    expect: error
    says: [csi-attacher, "--as=system:serviceaccount:csi:operator"]
  - name: the wording before Kubernetes 1.12
    paste: 'roles.rbac.authorization.k8s.io "reader" is forbidden: attempt to grant extra privileges: [{[get] [] [pods] [] []}] user=&{system:serviceaccount:shop:operator  [system:authenticated] map[]}'
    expect: error
    subject: system:serviceaccount:shop:operator
  - name: it stopped when the operator's roles were updated
    logs:
      - {container: shop/operator-0/manager, repeat: 9, until: 1h, lines: ['roles.rbac.authorization.k8s.io "reader" is forbidden: user "system:serviceaccount:shop:operator" (groups=["system:authenticated"]) is attempting to grant RBAC permissions not currently held']}
    expect: recovered
