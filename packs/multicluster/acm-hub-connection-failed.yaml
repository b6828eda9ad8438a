format: 1
id: acm-hub-connection-failed
title: A managed cluster's klusterlet cannot log in to its hub
severity: error
explanation: >-
  The klusterlet joins with a bootstrap token, and then uses a client certificate that it renews itself. It is
  cut off when it cannot reach the hub, when the hub has not accepted it, or when both credentials have expired,
  as after a long shutdown. It is harmless in the first minutes of an import.
remedy: >-
  Check that the hub's API address in the message resolves and answers from this cluster, through its proxy if
  it has one.
risk: read-only
references:
  - stolostron/rhacm-docs troubleshooting/trouble_klusterlet_degraded.adoc
  - open-cluster-management-io/ocm pkg/operator/operators/klusterlet/controllers/ssarcontroller/klusterlet_ssar_controller.go

select:
  - objects: Klusterlet.operator.open-cluster-management.io
    each: conditions
    when: >-
      item.type.endsWith('Degraded') && item.status == 'True' && !message.contains('x509: ') &&
      reason.matches('Bootstrap|KubeConfig|HubConfig|ClusterNameMissing')
    evidence:
      - {field: item.message, label: the klusterlet's error}
      - {field: item.reason, label: the state of its two credentials}

finding:
  title: "The klusterlet cannot reach its hub: {{ gist(message) }}"
  grace: 10m
  breaks: object
  variants:
    - when: reason.contains('BootstrapSecretFunctional') && reason.contains('Missing')
      title: The klusterlet waits for the hub to accept it
      remedy: >-
        On the hub, check that the ManagedCluster has `hubAcceptsClient` set, and look for its request in `oc
        get csr -l open-cluster-management.io/cluster-name`.
      risk: read-only
    - when: (reason + message).matches('Unauthorized|BootstrapSecretMissing|provide credentials')
      title: The klusterlet has no credentials that its hub accepts
      remedy: >-
        Take `import.yaml` from Secret `<cluster>-import` on the hub, and apply it on this cluster, which renews
        the bootstrap token. Do not detach the cluster first, since that removes its add-ons.
      risk: disruptive

tests:
  - name: both credentials have expired
    objects:
      - {apiVersion: operator.open-cluster-management.io/v1, kind: Klusterlet, metadata: {name: klusterlet}, status: {conditions: [{type: HubConnectionDegraded, status: 'True', reason: 'BootstrapSecretError,HubKubeConfigError', lastTransitionTime: ago(3h), message: 'Failed to create SelfSubjectAccessReview with bootstrap secret: Unauthorized'}]}}
    expect: error
    says: [import.yaml]
  - name: it is connected
    objects:
      - {apiVersion: operator.open-cluster-management.io/v1, kind: Klusterlet, metadata: {name: klusterlet}, status: {conditions: [{type: HubConnectionDegraded, status: 'False', reason: HubConnectionFunctional}]}}
    expect: quiet
