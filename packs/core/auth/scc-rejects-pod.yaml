format: 1
id: scc-rejects-pod
title: No security context constraint admits a workload's pods
severity: error
explanation: >-
  The pod asks for something, such as a fixed user ID, a host path or a capability, that none of the
  security context constraints open to its service account allows. No pod is created at all. It is
  harmless when the right is granted moments later, as happens during installs.
remedy: >-
  Drop what the message calls invalid from the pod, or find the constraint that would admit it with `oc -n
  {{ namespace }} get {{ resource }} -o yaml | oc adm policy scc-subject-review -f -`. If you trust the workload
  with that, let its service account use it: `oc -n {{ namespace }} adm policy add-scc-to-user SCC -z ACCOUNT`.
  Never edit a default constraint, and restore one that was edited.
risk: disruptive
references:
  - openshift/apiserver-library-go pkg/securitycontextconstraints/sccadmission/admission.go
  - openshift/openshift-docs modules/security-context-constraints-about.adoc
reads: [ReplicationController]

select:
  - messages: 'unable to validate against any security context constraint(?:.*?(?P<field>[\w.\[\]]+): Invalid value: (?P<why>[^,\]]+))?|no (?:providers|SecurityContextConstraintsProvider) available to validate pod request'
    channels: [events, statuses]
    keyed_by: []
    # Every install leaves such events on workloads that have long had their pods.
    when: &lacks-pods >-
      channel != 'events' || (kind == 'DaemonSet'
        ? !has(object.status) || object.status.currentNumberScheduled < object.status.desiredNumberScheduled
        : !has(object.spec.replicas) || object.status.replicas < object.spec.replicas)
    evidence:
      - label: the pod is refused
  - messages: 'failed to retrieve the required SCC "(?P<required>[\w.-]+)": \S+ "[\w.-]+" not found'
    channels: [events, statuses]
    when: *lacks-pods
    evidence:
      - label: the pod insists on a constraint that does not exist
    finding:
      title: The pods of {{ workload ?? 'a workload' }} require the security context constraint {{ required }}, which does not exist
      variants:
        - when: '!cluster.installing'
          remedy: >-
            Restore {{ required }} from the manifests that installed it, or correct the annotation
            openshift.io/required-scc in the pod template. `oc get scc` lists those that exist.
          risk: disruptive
        - when: cluster.installing
          role: symptom

finding:
  title: No security context constraint admits the pods of {{ workload ?? 'a workload' }}
  notes:
    - "The first objection is to {{ field }}: {{ why }}."
  grace: 3m
  variants:
    - when: isPlatform(namespace)
      remedy: >-
        Do not give a platform component a wider constraint. Compare `oc get scc -o yaml` and the component's role
        bindings with a sound cluster of this release, and restore what was changed. If nothing was, report a bug to
        whoever ships it.
      risk: disruptive

tests:
  - name: a Deployment asks for a fixed user
    objects:
      - kind: Deployment
        metadata: {namespace: shop, name: web}
        status:
          conditions:
            - {type: ReplicaFailure, status: "True", reason: FailedCreate, lastTransitionTime: ago(30m), message: &refusal 'pods "web-7d9c5b6f4-" is forbidden: unable to validate against any security context constraint: [provider "anyuid": Forbidden: not usable by user or serviceaccount, spec.containers[0].securityContext.runAsUser: Invalid value: 1001: must be in the ranges: [1000650000, 1000659999]]'}
    events:
      - {about: ReplicaSet/shop/web-7d9c5b6f4, reason: FailedCreate, count: 15, message: *refusal}
    expect: error
    findings: 1
    says: [runAsUser, get deployment/web]
  - name: the right was granted moments later
    objects:
      - {kind: DaemonSet, metadata: {namespace: shop, name: agent}, status: {desiredNumberScheduled: 2, currentNumberScheduled: 2, numberReady: 2}}
    events:
      - {about: DaemonSet/shop/agent, reason: FailedCreate, count: 8, from: 3m, until: 2m, message: *refusal}
    expect: quiet
  - name: no constraint is granted at all
    paste: |
      pods "web-0" is forbidden: no providers available to validate pod request
    expect: error
  - name: the ReplicaSet has since got its pods
    objects:
      - {kind: ReplicaSet, metadata: {namespace: shop, name: web-7d9c5b6f4}, spec: {replicas: 2}, status: {replicas: 2}}
    events:
      - {about: ReplicaSet/shop/web-7d9c5b6f4, reason: FailedCreate, count: 15, message: *refusal}
    expect: quiet
  - name: no constraint is granted, in the words of OpenShift 4
    paste: |
      pods "web-0" is forbidden: no SecurityContextConstraintsProvider available to validate pod request
    expect: error
  - name: the required constraint is gone
    paste: |
      pods "web-0" is forbidden: failed to retrieve the required SCC "vendor-agent": securitycontextconstraints.security.openshift.io "vendor-agent" not found
    expect: error
    says: ['Restore vendor-agent']
