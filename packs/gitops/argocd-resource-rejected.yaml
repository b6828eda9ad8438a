format: 1
id: argocd-resource-rejected
title: A resource or hook fails an Application's sync
severity: error
role: symptom
explanation: >-
  The API server rejects one of the Application's resources, or a hook fails, and later waves are not applied. An
  automated sync does not try the same revision again once its retries are used up. The Application's own message may
  say only that tasks are not valid.
remedy: Correct {{ item.kind }} {{ item.name }} in the Application's source, and sync again.
risk: disruptive
references:
  - argoproj/argo-cd gitops-engine/pkg/sync/sync_context.go
  - argoproj/argo-cd controller/appcontroller.go

select:
  - objects: Application.argoproj.io
    each: >-
      object.status.sync.status != 'Synced' && object.status.operationState.phase in ['Failed', 'Error'] ?
      object.status.operationState.syncResult.resources : []
    when: >-
      (item.status == 'SyncFailed' || (item.hookType != '' && item.hookPhase == 'Failed')) &&
      !message.matches(r'cannot \w+ resource "|not permitted in project')
    evidence:
      - {field: item.message, label: '{{ item.kind }} {{ item.name }} fails the sync'}

finding:
  title: "Application {{ name }} cannot sync {{ item.kind }} {{ item.name }}: {{ gist(message) }}"
  since: object.status.operationState.startedAt
  grace: 3m
  breaks: object
  variants:
    - when: item.hookType != '' && item.kind == 'Job'
      suspects: Job {{ item.namespace }}/{{ item.name }}
      remedy: See why the hook failed with `oc -n {{ item.namespace }} logs job/{{ item.name }}`.
      risk: read-only
    - when: message.matches('could not find|no matches for kind|ensure CRDs')
      role: cause
      refines: true
      remedy: >-
        Install the operator or CRD for {{ item.kind }} first. If this Application installs it, put that in an earlier
        sync wave, and give {{ item.name }} the sync option SkipDryRunOnMissingResource=true.
      risk: disruptive
    - when: message.matches('annotations. Too long')
      role: cause
      remedy: Give {{ item.name }} the sync option ServerSideApply=true, which needs no copy of it in an annotation.
      risk: disruptive
    - when: message.matches('immutable|updates to statefulset spec')
      role: cause
      remedy: >-
        Restore the field in the source, or list it under ignoreDifferences. To change it, {{ item.kind }}
        {{ item.name }} must be made anew, so first check what data and uptime that costs.
      risk: disruptive

tests:
  - name: the CRD is not installed
    objects:
      - apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata: {namespace: openshift-gitops, name: shop}
        status:
          sync: {status: OutOfSync}
          operationState:
            phase: Failed
            startedAt: ago(1h)
            syncResult: &result
              resources:
                - {kind: Service, name: web, namespace: shop, status: Synced, hookPhase: Running, hookType: ''}
                - {kind: Kafka, name: bus, namespace: shop, status: SyncFailed, message: The Kubernetes API could not find kafka.strimzi.io/Kafka for requested resource shop/bus.}
    expect: error
    says: [SkipDryRunOnMissingResource]
  - name: it is still being retried
    objects:
      - {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {namespace: openshift-gitops, name: shop}, status: {sync: {status: OutOfSync}, operationState: {phase: Running, syncResult: *result}}}
    expect: quiet
