format: 1
id: argocd-destination-unusable
title: Argo CD cannot read an Application's destination cluster
severity: error
role: symptom
explanation: >-
  Argo CD caches every kind of a destination cluster. If that cluster is not registered, refuses its token or cannot
  be reached, or if one API there cannot be listed, every Application bound for it is Unknown.
remedy: >-
  Check the server, CA and token in the cluster's Secret, which `oc -n {{ namespace }} get secrets -l
  argocd.argoproj.io/secret-type=cluster` lists. If the message names one API or webhook, mend that in the
  destination.
risk: disruptive
references:
  - argoproj/argo-cd controller/state.go
  - argoproj/argo-cd util/argo/argo.go

select:
  - objects: Application.argoproj.io
    each: conditions
    let:
      destination: firstOf(object.spec.destination.name, object.spec.destination.server)
    when: >-
      item.type.endsWith('Error') && !message.matches(r'cannot \w+ resource "|is not managed|namespaced mode') &&
      message.matches('(?i)load live state|synchronizing cache|failed to sync cluster|get cluster (version|info)|no
      clusters with this name|cluster .* not (found|been configured)')
    evidence:
      - {field: item.message, label: the live state is unknown}

finding:
  subject: Argo CD destination {{ destination }}
  title: "Argo CD cannot read cluster {{ destination }}: {{ gist(message) }}"
  grace: 5m
  breaks: object

tests:
  - name: the token was revoked
    objects:
      - apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata: {namespace: openshift-gitops, name: shop}
        spec: {destination: {name: edge, server: ''}}
        status: {conditions: [{type: ComparisonError, lastTransitionTime: ago(1h), message: 'Failed to load live state: the server has asked for the client to provide credentials'}]}
    expect: error
    subject: Argo CD destination edge
  - name: a matter of rights
    objects:
      - apiVersion: argoproj.io/v1alpha1
        kind: Application
        metadata: {namespace: openshift-gitops, name: shop}
        status: {conditions: [{type: ComparisonError, message: 'Failed to load live state: namespace "db" for Service "db" is not managed'}]}
    expect: quiet
