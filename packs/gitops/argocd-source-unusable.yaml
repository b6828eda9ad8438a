format: 1
id: argocd-source-unusable
title: Argo CD cannot get an Application's manifests
severity: error
explanation: >-
  The repository server cannot fetch the source or render it, so the sync status is Unknown and nothing new is
  deployed. What already runs is left alone, and may still be called Healthy.
remedy: >-
  Render the source yourself at the same revision, with the same Helm or Kustomize version, and correct what the
  message names. Then ask for a hard refresh, since Argo CD caches the error.
risk: disruptive
references:
  - argoproj/argo-cd controller/state.go
  - argoproj/argo-cd reposerver/repository/repository.go
  - argoproj/argo-cd util/argo/argo.go

select:
  - objects: Application.argoproj.io
    each: conditions
    let:
      repository: firstOf(object.spec.source.repoURL, object.spec.sources[0].repoURL).extract('^(?:[a-z+]+://)?(?:[^/]*@)?(.*)')
      server: message.extract(r'([a-z0-9-]+-repo-server)')
      callsServer: message.matches(r'code = (Unavailable|DeadlineExceeded)|:8081')
    when: >-
      item.type in ['ComparisonError', 'InvalidSpecError'] && !message.contains('not permitted') &&
      !message.contains('live state') && message.matches('(?i)target state|generat.* manifest|manifest
      generation|repository not|rpc error')
    evidence:
      - {field: item.message, label: why there are no manifests}

finding:
  title: "Application {{ name }} cannot be rendered: {{ gist(message) }}"
  grace: 5m
  breaks: object
  variants:
    - when: message.matches('x509|knownhosts|[Hh]ost key verification')
      refines: true
      subject: repository {{ repository }}
      title: Argo CD does not trust the server of {{ repository ?? 'a repository' }}
      remedy: >-
        Add the server's CA under its host name to the ConfigMap argocd-tls-certs-cm in {{ namespace }}, or its
        verified SSH host key to argocd-ssh-known-hosts-cm.
      risk: disruptive
    - when: message.matches('(?i)authentication (required|failed)|authorization failed|unable to authenticate|repository not found|permission denied .publickey|SSH agent|unauthorized|access denied')
      subject: repository {{ repository }}
      title: Argo CD has no working credentials for {{ repository ?? 'a repository' }}
      remedy: >-
        Put working credentials in a Secret whose url matches the Application's repoURL. List those that exist with
        `oc -n {{ namespace }} get secrets -l argocd.argoproj.io/secret-type`.
      risk: disruptive
    - when: message.matches('to a commit SHA|app path does not exist')
      title: "Application {{ name }} names a revision or path that its repository lacks: {{ gist(message) }}"
      remedy: Correct targetRevision or path with `oc -n {{ namespace }} edit applications.argoproj.io {{ name }}`.
      risk: disruptive
    - when: callsServer
      subject: Argo CD's repository server in {{ namespace }}
      title: Argo CD's repository server is down or too slow, so Applications cannot be rendered
      role: symptom
      suspects: Deployment {{ namespace }}/{{ firstOf(server, objects('ArgoCD.argoproj.io', namespace)[0].metadata.name + '-repo-server') }}
      remedy: >-
        Look for restarts and memory kills with `oc -n {{ namespace }} get pods`. If the repository server is up, give
        it more resources or a longer ARGOCD_EXEC_TIMEOUT under spec.repo of the ArgoCD.
      risk: disruptive
    - when: message.matches('no such host|i/o timeout|connection refused|Client.Timeout|proxyconnect|Could not resolve host')
      subject: repository {{ repository }}
      title: "Argo CD cannot reach {{ repository ?? 'a repository' }}: {{ gist(message) }}"
      remedy: Check the address, and the DNS, proxy and firewall between the repository server's pod and that host.
      risk: read-only

tests:
  - name: the token has expired
    objects:
      - apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata: {namespace: openshift-gitops, name: shop}
        spec: {source: {repoURL: 'https://git.example.com/shop.git'}}
        status: {conditions: [{type: ComparisonError, lastTransitionTime: ago(1h), message: 'Failed to load target state: failed to generate manifest for source 1 of 1: rpc error: code = Unknown desc = authentication required'}]}
    expect: error
    subject: repository git.example.com/shop.git
  - name: the repository server is down
    objects:
      - {apiVersion: argoproj.io/v1beta1, kind: ArgoCD, metadata: {namespace: openshift-gitops, name: openshift-gitops}}
      - apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata: {namespace: openshift-gitops, name: shop}
        spec: {sources: [{repoURL: 'git@git.example.com:shop.git'}]}
        status: {conditions: [{type: ComparisonError, lastTransitionTime: ago(1h), message: 'rpc error: code = Unavailable desc = connection error: desc = "transport: Error while dialing: dial tcp 172.30.9.9:8081: connect: connection refused"'}]}
    expect: error
    says: [repository server is down]
  - name: a chart does not render
    objects:
      - apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata: {namespace: openshift-gitops, name: shop}
        status: {conditions: [{type: ComparisonError, lastTransitionTime: ago(1h), message: 'rpc error: code = Unknown desc = Manifest generation error (cached): helm template failed: nil pointer evaluating interface {}.tag'}]}
    expect: error
    says: [cannot be rendered]
  - name: a mere warning
    objects:
      - {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {namespace: openshift-gitops, name: shop}, status: {conditions: [{type: OrphanedResourceWarning, message: Application has 2 orphaned resources}]}}
    expect: quiet
