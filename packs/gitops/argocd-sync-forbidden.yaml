format: 1
id: argocd-sync-forbidden
title: Argo CD has no right to manage an Application's resources
severity: error
explanation: >-
  An Argo CD instance may write only to namespaces that carry its managed-by label, and only the kinds that a
  namespace's administrator may. The sync fails, and the Application stays out of sync.
remedy: >-
  If this Argo CD is meant to control namespace {{ target }}, hand it over with `oc label namespace {{ target }}
  argocd.argoproj.io/managed-by={{ instance }}`, which gives it an administrator's rights there. If the label is
  already set, bind a Role for just {{ kinds ?? 'that kind' }} to the controller's service account. Then sync again.
risk: disruptive
references:
  - argoproj/argo-cd pkg/apis/application/v1alpha1/types.go
  - argoproj/argo-cd gitops-engine/pkg/cache/cluster.go
  - https://github.com/redhat-developer/gitops-operator/issues/116

select:
  - objects: Application.argoproj.io
    each: object.status.conditions + [object.status.operationState]
    let:
      kinds: message.extract(r'cannot \w+ resource "([^"]+)"')
      target: firstOf(message.extract('in the namespace "([^"]+)"'), message.extract('[Nn]amespace "([^"]+)" for .* is not managed'))
      instance: firstOf(message.extract('system:serviceaccount:([^:]+):'), namespace)
    when: >-
      (item.type.endsWith('Error') || (item.phase in ['Failed', 'Error', 'Running'] && object.status.sync.status !=
      'Synced')) && message.matches(r'cannot \w+ resource "|" is not managed|be managed when in namespaced mode')
    evidence:
      - {field: item.message, label: Argo CD is refused}

finding:
  refines: true
  title: >-
    Argo CD may not manage {{ kinds ?? 'resources' }} in {{ target ?? 'the cluster scope' }}, so Application
    {{ name }} cannot sync
  since: firstOf(item.lastTransitionTime, item.startedAt)
  grace: 3m
  breaks: object
  variants:
    - when: target == ''
      remedy: >-
        Bind a ClusterRole for just the kind that the message names to the application controller's service account,
        and sync again. An instance in namespaced mode must first be listed in ARGOCD_CLUSTER_CONFIG_NAMESPACES of the
        operator's Subscription, which widens the rights of everyone who can use it.
      risk: disruptive

tests:
  - name: the namespace is not handed over
    objects:
      - apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata: {namespace: team-gitops, name: shop}
        status:
          sync: {status: OutOfSync}
          operationState:
            phase: Failed
            startedAt: ago(1h)
            message: &refused 'one or more objects failed to apply, reason: services is forbidden: User "system:serviceaccount:team-gitops:argocd-argocd-application-controller" cannot create resource "services" in API group "" in the namespace "shop"'
    expect: error
    says: [oc label namespace shop argocd.argoproj.io/managed-by=team-gitops]
  - name: a cluster-wide kind in namespaced mode
    objects:
      - apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata: {namespace: team-gitops, name: shop}
        status: {conditions: [{type: ComparisonError, lastTransitionTime: ago(1h), message: 'Failed to load live state: cluster level ClusterRole "reader" can not be managed when in namespaced mode'}]}
    expect: error
    says: [ARGOCD_CLUSTER_CONFIG_NAMESPACES]
  - name: it has come into sync since
    objects:
      - {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {namespace: team-gitops, name: shop}, status: {sync: {status: Synced}, operationState: {phase: Failed, message: *refused}}}
    expect: quiet
