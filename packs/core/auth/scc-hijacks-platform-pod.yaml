format: 1
id: scc-hijacks-platform-pod
title: A platform pod was admitted under the wrong security context constraint
severity: error
layer: controllers
component: apiserver-auth
explanation: >-
  Admission gives a pod the constraint of highest priority that its account may use, and many platform
  accounts may use all of them. A custom or edited constraint can so take over platform pods at their
  next restart, typically in an update, and forbid the user or the writable file system that they
  need. The same error on a user's own image is that image's fault, and is not reported here.
remedy: >-
  Take the priority off the constraint with `oc patch scc {{ scc }} --type=merge -p '{"priority":null}'`, unless it
  is a default one, which you restore instead. Its own workloads may then get another at their next restart. Have
  the pod admitted again: `oc -n {{ namespace }} delete pod {{ name }}`.
risk: disruptive
references:
  - kubernetes/kubernetes pkg/kubelet/kuberuntime/security_context_others.go
  - openshift/openshift-docs modules/security-context-constraints-about.adoc

select:
  - messages: 'container has runAsNonRoot and image (?:will run as root|has non-numeric user)(?:.*pod: "[\w.-]+_(?P<namespace>[\w-]+)\()?'
    channels: [statuses, events]
    let:
      scc: object.metadata.annotations['openshift.io/scc']
    when: "namespace == '' || (isPlatform(namespace) && !(namespace in ['openshift-marketplace', 'openshift-operators']))"
    evidence:
      - label: the image cannot run under these terms
      - {field: "object.metadata.annotations['openshift.io/scc']", label: it was admitted under this constraint}
  - objects: Pod
    namespaces: openshift-*
    each: containers
    let:
      scc: object.metadata.annotations['openshift.io/scc']
    when: >-
      reason == 'CrashLoopBackOff' && scc != ''
      && !scc.matches('^(restricted|nonroot|anyuid|privileged|host|node-exporter|machine-api)')
      && item.lastState.terminated.message.matches('(?i)read-only file system')
      && object.spec.containers.exists(c, c.name == container && c.securityContext.readOnlyRootFilesystem)
    evidence:
      - {field: "object.metadata.annotations['openshift.io/scc']", label: it was admitted under this custom constraint}
      - {field: item.lastState.terminated.message, pattern: '(?i)read-only file system', label: and may not write its files}

finding:
  subject: SecurityContextConstraints {{ scc }}
  title: "{{ workload ?? 'A pod' }} cannot run under the security context constraint {{ scc ?? 'that it was given' }}"
  breaks: [object, workload]
  variants:
    - when: scc.matches('^(restricted|nonroot|hostnetwork|hostmount-anyuid)(-v[0-9])?$|^(anyuid|hostaccess|privileged|node-exporter)$')
      remedy: >-
        {{ scc }} is a default constraint, which must stay as it was shipped. Compare `oc get scc -o yaml` with a
        sound cluster of this release, and restore any priority, user or group that differs. Then have the pod
        admitted again: `oc -n {{ namespace }} delete pod {{ name }}`.
      risk: disruptive

tests:
  - name: a custom constraint forbids root
    objects:
      - kind: Pod
        metadata: {namespace: openshift-authentication, name: oauth-0, annotations: {openshift.io/scc: vendor-agent}}
        status: &as-root
          phase: Pending
          containerStatuses:
            - {name: app, ready: false, state: {waiting: {reason: CreateContainerConfigError, message: container has runAsNonRoot and image will run as root}}}
    expect: error
    subject: SecurityContextConstraints vendor-agent
    says: [oc patch scc vendor-agent]
  - name: a custom constraint makes the file system read-only
    objects:
      - kind: Pod
        metadata: {namespace: openshift-authentication, name: oauth-0, annotations: {openshift.io/scc: vendor-agent}}
        spec: {containers: [{name: app, securityContext: {readOnlyRootFilesystem: true}}]}
        status:
          phase: Running
          containerStatuses:
            - {name: app, ready: false, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, message: "cp: cannot remove 'tls-ca-bundle.pem': Read-only file system"}}}
    expect: error
    cites: [Read-only file system]
  - name: a pasted event about a named user
    paste: 'Error: container has runAsNonRoot and image has non-numeric user (nobody), cannot verify user is non-root (pod: "prometheus-k8s-0_openshift-monitoring(1f2e)", container: prometheus)'
    expect: error
    says: [oc -n openshift-monitoring]
  - name: a user's own image
    objects:
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, status: *as-root}
    expect: quiet
  - name: a default constraint is not to be patched
    objects:
      - {kind: Pod, metadata: {namespace: openshift-authentication, name: oauth-0, annotations: {openshift.io/scc: nonroot-v2}}, status: *as-root}
    expect: error
    never_says: [oc patch scc]
