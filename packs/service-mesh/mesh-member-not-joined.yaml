format: 1
id: mesh-member-not-joined
title: A namespace cannot join its mesh
severity: error
explanation: >-
  A namespace can belong to one mesh only, and only to one whose control plane exists. Until it joins, its pods get no
  sidecars, and the mesh's network policies keep them out.
remedy: >-
  Compare the rolls and control planes in `oc get smmr,smcp -A`, and correct the member or its reference. Take a
  namespace out of another mesh only if its workloads no longer need that one.
risk: disruptive
references:
  - maistra/istio-operator pkg/apis/maistra/v1/servicemeshmemberroll_types.go
  - maistra/istio-operator pkg/controller/servicemesh

select:
  - objects: [ServiceMeshMemberRoll.maistra.io, ServiceMeshMember.maistra.io]
    each: object.status.memberStatuses.map(member, member.conditions[0]) + object.status.conditions
    when: >-
      item.status == 'False' &&
      (reason.matches('SMCPMissing|MultipleSMCPs|InvalidName|DifferentControlPlane|MemberRollFailed') ||
      message.matches('already a member|different (mesh|control plane)'))
    evidence:
      - {field: item.message, label: why it does not join}

finding:
  title: "{{ kind }} {{ namespace }}/{{ name }} cannot add its members to the mesh: {{ gist(message) }}"
  since: item.lastTransitionTime
  grace: 5m
  breaks: object

tests:
  - name: it belongs to another mesh
    objects:
      - apiVersion: maistra.io/v1
        kind: ServiceMeshMemberRoll
        metadata: {namespace: mesh-b, name: default}
        status:
          conditions: [{type: Ready, status: 'False', reason: ReconcileError}]
          memberStatuses:
            - {namespace: shop, conditions: [{type: Reconciled, status: 'False', reason: ReconcileError, lastTransitionTime: ago(1h), message: 'cannot reconcile namespace shop in mesh mesh-b, as it is already a member of mesh-a'}]}
    expect: error
    cites: [mesh-a]
  - name: a member that is listed ahead of its creation
    objects:
      - apiVersion: maistra.io/v1
        kind: ServiceMeshMemberRoll
        metadata: {namespace: mesh-b, name: default}
        status: {memberStatuses: [{namespace: later, conditions: [{type: Reconciled, status: 'False', reason: NamespaceNotExists}]}]}
    expect: quiet
