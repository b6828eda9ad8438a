format: 1
id: proxy-config-invalid
title: The cluster's proxy configuration is invalid
severity: error
component: Networking / cluster-network-operator
explanation: >-
  The network operator validates the Proxy object and its trusted CA bundle before it passes them on. While
  they are invalid, pods and nodes keep their old settings, and an update stalls.
remedy: >-
  Correct it with `oc edit proxy.config.openshift.io cluster`. `trustedCA` must name a ConfigMap in
  openshift-config with PEM certificates under `ca-bundle.crt`. A change of the proxy's addresses reboots the nodes.
risk: disruptive
references:
  - openshift/cluster-network-operator pkg/controller/proxyconfig/controller.go
  - openshift/openshift-docs modules/nw-proxy-configure-object.adoc
select:
  - messages:
      - "The configuration is invalid for proxy '.*"
      - 'The proxy configuration is invalid \(.*'
      - 'Failed to validate additional trust bundle configmap .*'
    channels: statuses
    evidence: &evidence
      - label: what is wrong with it
  - messages: '.+'
    channels: statuses
    reasons: [InvalidProxyConfig, TrustBundleValidationFailure]
    evidence: *evidence
finding:
  subject: Proxy cluster
  title: The cluster's proxy configuration is invalid
  breaks: operator network
tests:
  - name: a URL lacks its scheme
    paste: "The configuration is invalid for proxy 'cluster' (httpProxy requires a 'http' URI scheme). Use 'oc edit proxy.config.openshift.io cluster' to fix."
    expect: error
  - name: any message with that reason
    objects:
      - {kind: ClusterOperator, metadata: {name: network}, status: {conditions: [{type: Degraded, status: 'True', reason: InvalidProxyConfig, message: configmap "ca" not found}]}}
    expect: error
  - name: it was corrected
    objects:
      - kind: ClusterOperator
        metadata: {name: network}
        status:
          conditions:
            - type: Degraded
              status: 'False'
              lastTransitionTime: ago(1h)
              message: 'The configuration is invalid for proxy ''cluster'''
    expect: quiet
  - name: the trusted bundle is no certificate
    paste: "Failed to validate additional trust bundle configmap 'openshift-config/user-ca-bundle' (failed to parse certificate PEM)"
    expect: error
