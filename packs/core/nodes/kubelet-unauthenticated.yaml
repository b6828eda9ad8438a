format: 1
id: kubelet-unauthenticated
title: The API server does not know who a kubelet is
severity: error
role: symptom
layer: nodes
component: Node / Kubelet
explanation: >-
  The kubelet has no valid client certificate, so it cannot report and its node is not ready. That follows a
  shutdown during which the certificate expired. It is harmless for the minutes in which a new node waits
  for its first one.
remedy: >-
  List the requests with `oc get csr`, and check with `oc describe csr NAME` that a pending one is for a node of
  yours. Approve it with `oc adm certificate approve NAME`: first the client's, from node-bootstrapper, then the
  serving one that follows.
risk: disruptive
references:
  - https://github.com/openshift/installer/issues/709
  - https://github.com/openshift/origin/issues/17413
  - k8s.io/kubernetes/pkg/kubelet/kubelet_node_status.go
  - openshift/openshift-docs modules/dr-recover-expired-control-plane-certs.adoc
select:
  - messages:
      - '(?:error getting node "[^"]+"|Unable to register node (?:"[^"]+" )?with API server"?(?: err=)?):? ?"?Unauthorized'
      - '\b(?:nodes|csinodes\.storage\.k8s\.io)(?: "[^"]+")? is forbidden: User "system:anonymous" cannot \w+'
    channels: journals
    span: 10m
    recovered_by: Successfully registered node
    when: "get('Node', node).condition('Ready').status != 'True'"
    evidence:
      - label: it has no valid certificate
finding:
  subject: Kubelet on {{ node ?? 'a node' }}
  title: The API server does not accept the kubelet on {{ node ?? 'a node' }}
  breaks: node
  suspects: node-admission

tests:
  - name: its certificate is rejected
    paste: 'Mar 12 09:14:07 worker-1 kubelet[24]: E0312 09:14:07.938362 24 kubelet_node_status.go:409] Error updating node status, will retry: error getting node "worker-1": Unauthorized'
    expect: error
    says: [worker-1]
  - name: it has none
    objects:
      - {kind: Node, metadata: {name: master-0}, status: {conditions: [{type: Ready, status: Unknown}]}}
    logs:
      - {journal: kubelet, node: master-0, repeat: 30, lines: &anonymous ['failed to list *v1.Node: nodes "master-0" is forbidden: User "system:anonymous" cannot list resource "nodes"']}
    expect: warning
  - name: the node is ready
    objects:
      - {kind: Node, metadata: {name: master-0}, status: {conditions: [{type: Ready, status: "True"}]}}
    logs:
      - {journal: kubelet, node: master-0, repeat: 30, lines: *anonymous}
    expect: quiet
