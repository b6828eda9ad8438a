format: 1
id: acm-hub-certificate-untrusted
title: A managed cluster does not trust its hub's certificate
severity: error
explanation: >-
  The klusterlet keeps the CA that the hub's API server had at the import. After the hub gets another
  certificate, or a proxy begins to intercept the connection, the agent cannot renew its lease. The hub then
  shows the cluster as unknown, and sends it no policies or applications. Its workloads go on.
remedy: >-
  Renew the import only if the hub's new certificate is the intended one, and is served with its whole chain. On
  the hub, have the import Secret made anew with `oc -n <cluster> delete secret <cluster>-import`, and apply the
  new Secret's `import.yaml` on the managed cluster. Do not detach or destroy the cluster.
risk: destructive
references:
  - stolostron/rhacm-docs troubleshooting/trouble_cluster_offline_cert.adoc
  - open-cluster-management-io/ocm pkg/operator/operators/klusterlet/controllers/ssarcontroller/klusterlet_ssar_controller.go

select:
  - objects: Klusterlet.operator.open-cluster-management.io
    each: conditions
    when: "item.type.endsWith('Degraded') && item.status == 'True' && message.contains('x509: ')"
    let:
      why: "message.extract('x509: [^\\n\"(]*[a-z]')"
    evidence:
      - {field: item.message, pattern: 'x509: [^\n"(]*[a-z]', label: the hub's certificate is refused}
  - messages: '(?<why>x509: certificate (?:signed by unknown authority|has expired or is not yet valid|is valid for))'
    channels: [logs]
    namespaces: [open-cluster-management-agent]
    keyed_by: []
    # The agents also call their own cluster, at its Service's address.
    unless: 'https://(?:172\.30\.0\.1|10\.96\.0\.1|kubernetes\.default[\w.]*)[:/]'
    when: channel != 'paste' || message.matches('open-cluster-management|[Mm]anaged[Cc]luster|[Mm]anifest[Ww]ork|klusterlet')
    evidence:
      - label: the hub's certificate is refused

finding:
  refines: true
  subject: The hub's certificate
  title: "The klusterlet does not trust the hub's API server: {{ why }}"
  breaks: [object, Klusterlet.operator.open-cluster-management.io klusterlet]

tests:
  - name: the hub got a custom certificate
    objects:
      - apiVersion: operator.open-cluster-management.io/v1
        kind: Klusterlet
        metadata: {name: klusterlet}
        status: {conditions: [{type: HubConnectionDegraded, status: 'True', reason: 'BootstrapSecretError,HubKubeConfigError', lastTransitionTime: ago(3h), message: 'Failed to create SelfSubjectAccessReview with bootstrap secret: Post "https://api.hub.example.com:6443/apis": x509: certificate signed by unknown authority'}]}
    expect: error
    says: [import.yaml, signed by unknown authority]
  - name: the agent's log says so
    logs:
      - {container: &agent open-cluster-management-agent/klusterlet-agent-1/klusterlet-agent, repeat: 30, lines: ['Failed to watch *v1.ManagedCluster: Get "https://api.hub.example.com:6443/apis": x509: certificate signed by unknown authority']}
    expect: warning
  - name: it is the cluster's own API server
    logs:
      - {container: *agent, repeat: 30, lines: ['Get "https://172.30.0.1:443/api": x509: certificate signed by unknown authority']}
    expect: quiet
