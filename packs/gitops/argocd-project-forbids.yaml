format: 1
id: argocd-project-forbids
title: An Application asks for what its project does not allow
severity: error
explanation: >-
  An AppProject lists the repositories, destinations and kinds that its Applications may use. Argo CD does not sync an
  Application that goes beyond them, or whose project does not exist.
remedy: >-
  Compare the Application with `oc -n {{ namespace }} get appproject {{ object.spec.project }} -o yaml`. Correct the
  Application, or have the project's owner allow that one source, destination or kind.
risk: disruptive
references:
  - argoproj/argo-cd util/argo/argo.go
  - argoproj/argo-cd controller/sync.go

select:
  - objects: Application.argoproj.io
    each: >-
      object.status.conditions.filter(it, it.type.endsWith('Error')) + (object.status.sync.status == 'Synced' ? [] :
      object.status.operationState.syncResult.resources)
    when: >-
      message.matches('not permitted (in|to use) project|do not match any of the allowed destinations|referencing
      project .* does not exist')
    evidence:
      - {field: item.message, label: the project does not allow this}

finding:
  title: "Project {{ object.spec.project }} does not admit Application {{ name }}: {{ gist(message) }}"
  since: item.lastTransitionTime
  grace: 3m
  breaks: object

tests:
  - name: a destination
    objects:
      - apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata: {namespace: openshift-gitops, name: shop}
        spec: {project: web}
        status: {conditions: [{type: InvalidSpecError, lastTransitionTime: ago(1h), message: "application destination server 'https://kubernetes.default.svc' and namespace 'db' do not match any of the allowed destinations in project 'web'"}]}
    expect: error
    says: [get appproject web]
  - name: a kind, which only the sync's result names
    objects:
      - apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata: {namespace: openshift-gitops, name: shop}
        spec: {project: web}
        status: {sync: {status: OutOfSync}, operationState: &kind {phase: Failed, syncResult: {resources: [{status: SyncFailed, message: 'resource :Namespace is not permitted in project web'}]}}}
    expect: error
  - name: the resource was taken out of the source
    objects:
      - {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {namespace: openshift-gitops, name: shop}, status: {sync: {status: Synced}, operationState: *kind}}
    expect: quiet
