format: 1
id: csr-approver-refuses
title: The machine approver refuses kubelets' certificate requests
severity: error
layer: nodes
component: Cloud Compute / Machine CSR Approver
explanation: >-
  The approver accepts a request only if a Machine has the same name and addresses as the node, and stops
  altogether when too many requests are pending. New nodes then never join, or have no serving
  certificate. On platforms without Machines it refuses every new node, which is harmless once someone
  has approved the request by hand.
remedy: >-
  Make the host's name and addresses match those in `oc -n openshift-machine-api get machines.machine.openshift.io -o
  yaml`; a custom DHCP domain is the usual difference. Meanwhile, if `oc describe csr {{ csr }}` shows a host of yours
  under its right name, approve it with `oc adm certificate approve {{ csr }}`.
risk: disruptive
references:
  - openshift/cluster-machine-approver pkg/controller/csr_check.go
  - openshift/cluster-machine-approver pkg/controller/controller.go
reads: [CertificateSigningRequest, Machine]

select:
  - messages:
      # The approver names the request first. The framework repeats the error, and names it last.
      - '(?:(?P<before>csr-\w+).*?)?(?P<why>failed to find machine (?:for node|with InternalDNS matching) [\w.-]+)(?:.*?(?P<after>csr-\w+))?'
      - '(?:(?P<before>csr-\w+).*?)?(?P<why>No target machine for node "[\w.-]+")(?:.*?(?P<after>csr-\w+))?'
      - '(?:(?P<before>csr-\w+).*?)?(?P<why>(?:DNS name|IP address) \S+ not in machine (?:names|addresses))(?:.*?(?P<after>csr-\w+))?'
      - '(?:(?P<before>csr-\w+).*?)?(?P<why>too many recent pending CSRs)'
      - 'CSR (?P<before>csr-\w+) not authorized: (?P<why>.+)'
    channels: [logs]
    namespaces: openshift-cluster-machine-approver
    keyed_by: why
    count: 1
    window: 30m
    let:
      # The limit holds up every request, whichever one the line names.
      pending: objects('CertificateSigningRequest').filter(it, !has(it.status.conditions))
      csr: "why.contains('too many') ? pending[0].metadata.name : firstOf(before, after)"
      request: get('CertificateSigningRequest', csr)
    # Without Machines, requests are meant to be approved by hand.
    when: >-
      channel != 'logs' || (size(objects('Machine')) > 0 && has(request.spec) && !has(request.status.conditions))
    evidence:
      - {capture: why, label: the approver passes over the request}

finding:
  subject: machine approver
  title: "The machine approver refuses a kubelet's request: {{ why }}"
  since: request.metadata.creationTimestamp
  grace: 10m
  breaks: [operator machine-approver, node-admission]
  variants:
    - when: why.contains('too many')
      remedy: >-
        Check each pending request in `oc get csr` against your hosts. Approve the genuine ones by hand, and deny the
        rest. The approver starts again once few are pending.
      risk: disruptive

tests:
  - name: the host's name is not the Machine's
    objects:
      - &machine {kind: Machine, metadata: {namespace: openshift-machine-api, name: worker-a}}
      - &pending {kind: CertificateSigningRequest, metadata: {name: csr-x7k2p, creationTimestamp: ago(14m)}, spec: {signerName: kubernetes.io/kube-apiserver-client-kubelet}}
    logs: &refusal
      - {container: openshift-cluster-machine-approver/approver-0/machine-approver-controller, repeat: 9, from: 14m, lines: ['csr-x7k2p: failed to find machine for node worker-3.example.com, cannot approve']}
    expect: warning
    says: [worker-3.example.com, approve csr-x7k2p]
  - name: a serving request has a name of its own
    paste: "csr-x7k2p: DNS name 'worker-3.example.com' not in machine names: worker-3"
    expect: error
  - name: too many are pending
    paste: 'Pending CSRs: 140; Max pending allowed: 106. Difference between pending CSRs and machines > 100. Ignoring all CSRs as too many recent pending CSRs seen'
    expect: error
    says: [deny the rest]
  - name: it was approved in the end
    objects:
      - *machine
      - {kind: CertificateSigningRequest, metadata: {name: csr-x7k2p}, spec: {username: x}, status: {conditions: [{type: Approved, status: "True"}]}}
    logs: *refusal
    expect: quiet
  - name: a platform without Machines
    objects: [*pending]
    logs: *refusal
    expect: quiet
  - name: a serving request comes from a node that no Machine has
    objects: [*machine, *pending]
    logs:
      - {container: openshift-cluster-machine-approver/approver-0/machine-approver-controller, repeat: 9, from: 14m, lines: ['csr-x7k2p: Serving Cert: No target machine for node "worker-3"']}
    expect: warning
    says: [worker-3, approve csr-x7k2p]
  - name: the wording of early releases
    paste: |
      I0321 18:09:39.133134 1 main.go:123] CSR csr-b7c2d not authorized: No target machine
    expect: error
    says: [No target machine]
  - name: the framework repeats each refusal
    objects: [*machine, *pending]
    logs:
      - container: openshift-cluster-machine-approver/approver-0/machine-approver-controller
        repeat: 9
        from: 14m
        lines:
          - 'csr-x7k2p: failed to find machine for node worker-3, cannot approve'
          - 'csr-x7k2p: CSR not authorized'
          - '"Reconciler error" err="could not reconcile CSR: failed to find machine for node worker-3" controller="certificatesigningrequest" name="csr-x7k2p"'
    expect: warning
    findings: 1
    says: [worker-3, approve csr-x7k2p]
  - name: the framework repeats the refusal of an address
    objects: [*machine, *pending]
    logs:
      - container: openshift-cluster-machine-approver/approver-0/machine-approver-controller
        repeat: 9
        from: 14m
        lines:
          - "csr-x7k2p: IP address '10.0.0.9' not in machine addresses: 10.0.0.5"
          - |-
            "Reconciler error" err="could not reconcile CSR: could not authorize CSR: exhausted all authorization methods: IP address '10.0.0.9' not in machine addresses: 10.0.0.5" name="csr-x7k2p"
    expect: warning
    says: [10.0.0.9, approve csr-x7k2p]
  - name: the wording of 4.20
    objects: [*machine, *pending]
    logs:
      - {container: openshift-cluster-machine-approver/approver-0/machine-approver-controller, repeat: 9, from: 14m, lines: ['csr-x7k2p: failed to find machine with InternalDNS matching worker-3, cannot approve']}
    expect: warning
    says: [InternalDNS matching worker-3, approve csr-x7k2p]
  - name: early releases name no request when too many are pending
    objects: [*machine, *pending]
    logs:
      - {container: openshift-cluster-machine-approver/approver-0/machine-approver-controller, repeat: 9, from: 14m, lines: ['Pending CSRs: 140; Max pending allowed: 106. Ignoring all CSRs as too many recent pending CSRs seen']}
    expect: warning
