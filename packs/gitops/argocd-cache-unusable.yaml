format: 1
id: argocd-cache-unusable
title: Argo CD cannot use its Redis cache
severity: error
explanation: >-
  The controller keeps each Application's resource tree in Redis, and the server reads it there. Without it the
  console and the CLI show no resources or diffs, and every comparison renders its source anew. After an update, the
  pods often hold different passwords.
remedy: >-
  Restart Redis, and then Argo CD's server, repository server and application controller, so that all read the same
  password. `oc -n {{ namespace }} get deployments,statefulsets` lists them. The cache is rebuilt by itself.
risk: disruptive
references:
  - argoproj/argo-cd docs/faq.md
  - argoproj/argo-cd controller/clusterinfoupdater.go
  - https://github.com/redhat-developer/gitops-operator/issues/750

select:
  - messages:
      - '(?:cache|cluster info)[^"]*?"?(?: error=")?(?P<why>NOAUTH Authentication required|WRONGPASS[^"]*|ERR AUTH[^"]*|READONLY You[^"]*|dial tcp [^"]*:6379: [^"]*)'
    channels: logs
    containers: [argocd-application-controller, argocd-server, argocd-repo-server]
    keyed_by: []
    count: 5
    span: 5m
    when: channel == 'logs' || message.matches('(?i)cluster info|cached? app')
    let:
      instance: objects('ArgoCD.argoproj.io', namespace)[0].metadata.name
    evidence:
      - label: Redis does not serve Argo CD

finding:
  subject: Argo CD's Redis in {{ namespace }}
  title: "Argo CD cannot use its Redis cache: {{ why }}"
  variants:
    - when: why.startsWith('dial')
      role: symptom
      suspects:
        - Deployment {{ namespace }}/{{ instance }}-redis
        - StatefulSet {{ namespace }}/{{ instance }}-redis-ha-server
      remedy: Check that Redis is ready in `oc -n {{ namespace }} get pods`, and that no NetworkPolicy blocks port 6379.
      risk: read-only

tests:
  - name: the controller has no password
    objects:
      - {apiVersion: argoproj.io/v1beta1, kind: ArgoCD, metadata: {namespace: openshift-gitops, name: openshift-gitops}}
    logs:
      - container: openshift-gitops/controller-0/argocd-application-controller
        lines: &refused ['level=warning msg="Failed to save cluster info: NOAUTH Authentication required."']
        repeat: 20
    expect: warning
    cites: [NOAUTH]
  - name: Redis restarted an hour ago
    logs:
      - {container: openshift-gitops/controller-0/argocd-application-controller, lines: *refused, repeat: 20, from: 62m, until: 1h}
    expect: recovered
