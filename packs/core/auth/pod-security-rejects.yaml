format: 1
id: pod-security-rejects
title: Pod security admission refuses a workload's pods
severity: error
explanation: >-
  The namespace enforces a pod security level that the pod does not meet, so no pod is created. The
  words "would violate" are only a warning, after which the pod runs.
remedy: >-
  Give the pod the security context that the message asks for. If it needs more rights, and you trust everyone who
  may create pods there with them, raise the namespace's level: `oc label namespace {{ namespace }} --overwrite
  security.openshift.io/scc.podSecurityLabelSync=false pod-security.kubernetes.io/enforce={{ wider }}`.
risk: disruptive
references:
  - kubernetes/pod-security-admission admission/admission.go
  - openshift/openshift-docs modules/security-context-constraints-psa-opting.adoc
reads: [CatalogSource, ReplicationController]

select:
  - messages: 'violates PodSecurity "(?P<level>\w+):[\w.]+"(?:: (?P<why>[^(,]*[^(, ]))?'
    channels: [events, statuses]
    keyed_by: level
    let:
      # The baseline level forbids these too.
      wider: >-
        level == 'restricted' && !message.matches(r'privileged \(|host namespaces|hostPort|hostPath|non-default capabilities')
        ? 'baseline' : 'privileged'
    evidence:
      - label: the pod is refused

finding:
  title: The pods of {{ workload ?? 'a workload' }} do not meet the enforced pod security level {{ level }}
  notes:
    - The first objection is to {{ why }}.
  grace: 3m
  variants:
    - when: isPlatform(namespace)
      remedy: >-
        Do not loosen a platform namespace. Give a pod of your own the security context that the message asks for. For
        one of the platform's, compare the labels in `oc get namespace {{ namespace }} -o yaml` with a sound cluster
        of this release, and restore them.
      risk: disruptive

tests:
  - name: a DaemonSet gets no pods
    objects:
      - {kind: DaemonSet, metadata: {namespace: shop, name: agent}, status: {desiredNumberScheduled: 2, currentNumberScheduled: 0}}
    events:
      - {about: DaemonSet/shop/agent, reason: FailedCreate, count: 15, message: 'Error creating: pods "agent-x7k2p" is forbidden: violates PodSecurity "restricted:latest": host namespaces (hostNetwork=true), privileged (container "agent")'}
    expect: error
    says: [host namespaces, enforce=privileged]
  - name: only a warning
    events:
      - {about: DaemonSet/shop/agent, reason: Warned, count: 15, message: 'would violate PodSecurity "restricted:latest": host namespaces (hostNetwork=true)'}
    expect: quiet
  - name: the next level is enough
    paste: |
      pods "agent-x" is forbidden: violates PodSecurity "restricted:latest": runAsNonRoot != true (pod or container "agent" must set securityContext.runAsNonRoot=true)
    expect: error
    says: ['enforce=baseline']
