format: 1
id: csr-approver-refuses
title: The machine approver refuses kubelets' certificate requests
severity: error
layer: nodes
component: Cloud Compute / Machine CSR Approver
explanation: >-
  The approver accepts a request only if a Machine has the same name and addresses as the node. It gives a first
  client certificate only to a node that is new, within two hours of its Machine's creation. It stops altogether
  when too many requests are pending. Nodes then never join, or have no serving certificate. On platforms without
  Machines it refuses every new node, which is harmless once someone has approved the request by hand.
remedy: >-
  Make the host's name and addresses match those in `oc -n openshift-machine-api get machines.machine.openshift.io -o
  yaml`; a custom DHCP domain is the usual difference. Meanwhile, if `oc describe csr {{ csr }}` shows a host of yours
  under its right name, approve it with `oc adm certificate approve {{ csr }}`.
risk: disruptive
references:
  - openshift/cluster-machine-approver pkg/controller/csr_check.go
  - openshift/cluster-machine-approver pkg/controller/controller.go
  - openshift/openshift-docs modules/dr-recover-expired-control-plane-certs.adoc
reads: [CertificateSigningRequest, Machine]

select:
  - messages:
      # The approver names the request first. The framework repeats the error, and names it last.
      - '(?:(?P<before>csr-\w+).*?)?(?P<why>failed to find machine (?:for node|with InternalDNS matching) [\w.-]+)(?:.*?(?P<after>csr-\w+))?'
      - '(?:(?P<before>csr-\w+).*?)?(?P<why>No target machine for node "[\w.-]+")(?:.*?(?P<after>csr-\w+))?'
      - '(?:(?P<before>csr-\w+).*?)?(?P<why>(?:DNS name|IP address) \S+ not in machine (?:names|addresses))(?:.*?(?P<after>csr-\w+))?'
      - '(?:(?P<before>csr-\w+).*?)?(?P<why>too many recent pending CSRs)'
      - '(?P<before>csr-\w+): (?P<why>CSR creation time) .*? not in range'
      - '(?P<before>csr-\w+): (?P<why>node (?P<host>[\w.-]+) already exists), cannot approve'
      # In 4.10 to 4.14 the node stands where the request's name should.
      - '(?:(?P<before>csr-\w+): )?machine for node .*? (?P<why>already has node ref), cannot approve'
      - 'CSR (?P<before>csr-\w+) not authorized: (?P<why>.+)'
    channels: [logs]
    namespaces: openshift-cluster-machine-approver
    keyed_by: why
    count: 1
    window: 30m
    let:
      # The limit holds up every request, whichever one the line names.
      pending: objects('CertificateSigningRequest').filter(it, !has(it.status.conditions))
      joining: pending.filter(it, it.spec.username.endsWith(':node-bootstrapper'))
      csr: >-
        why.contains('too many') ? pending[0].metadata.name
        : firstOf(before, after, why.contains('node ref') ? joining[0].metadata.name : '')
      request: get('CertificateSigningRequest', csr)
    # Without Machines, requests are meant to be approved by hand. A Ready node has no need of one that it left.
    when: >-
      channel != 'logs' || (size(objects('Machine')) > 0 && has(request.spec) && !has(request.status.conditions)
      && get('Node', host).condition('Ready').status != 'True')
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
        Check each pending request in `oc get csr` against your hosts, approve the genuine ones by hand, and stop
        whatever makes the rest. Denying them does not help: the approver counts every unapproved request of the
        last hour.
      risk: disruptive
    - when: why.contains('creation time')
      title: The machine approver refuses a kubelet's request, which did not come within two hours of its Machine's creation
      grace: 2m
      remedy: >-
        The approver never accepts it now. If `oc describe csr {{ csr }}` shows a host of yours under its right
        name, approve it with `oc adm certificate approve {{ csr }}`. Then check the clocks, and find out why the
        host took so long to boot.
      risk: disruptive
    - when: why.matches('already (exists|has node ref)')
      title: The machine approver refuses a new client certificate to {{ host ?? 'a node' }}, which has joined before
      grace: 2m
      remedy: >-
        The approver leaves a returning node to you, as after a long shutdown or a reinstall. Make sure that no
        other host uses the name. If `oc describe csr {{ csr }}` shows a host of yours under its right name, approve
        it with `oc adm certificate approve {{ csr }}`.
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
    says: [Denying them does not help]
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
  - name: the host booted too late
    objects: [*machine, *pending]
    logs:
      - {container: openshift-cluster-machine-approver/approver-0/machine-approver-controller, from: 13m, until: 13m, lines: ['csr-x7k2p: CSR creation time 2024-03-01 10:00:00 +0000 UTC not in range (2024-03-01 06:59:50 +0000 UTC, 2024-03-01 09:00:00 +0000 UTC)']}
    expect: warning
    says: [two hours, approve csr-x7k2p]
  - name: the Machine has had a node
    objects: [*machine, *pending]
    logs:
      - {container: openshift-cluster-machine-approver/approver-0/machine-approver-controller, from: 13m, until: 13m, lines: ['csr-x7k2p: machine for node &ObjectReference{Kind:Node,Namespace:,Name:worker-3,} already has node ref, cannot approve']}
    expect: warning
    says: [has joined before, approve csr-x7k2p]
  - name: 4.10 leaves out the request
    objects: [*machine, {kind: CertificateSigningRequest, metadata: {name: csr-b7c2d, creationTimestamp: ago(14m)}, spec: {username: 'system:serviceaccount:openshift-machine-config-operator:node-bootstrapper'}}]
    logs:
      - {container: openshift-cluster-machine-approver/approver-0/machine-approver-controller, from: 13m, until: 13m, lines: ['&ObjectReference{Kind:Node,Namespace:,Name:worker-3,}: machine for node %!v(MISSING) already has node ref, cannot approve']}
    expect: warning
    says: [approve csr-b7c2d]
  - name: a node returns with an expired certificate
    objects: [*machine, *pending, {kind: Node, metadata: {name: worker-3}, status: {conditions: [{type: Ready, status: 'Unknown'}]}}]
    logs:
      - {container: openshift-cluster-machine-approver/approver-0/machine-approver-controller, from: 13m, until: 13m, lines: ['csr-x7k2p: node worker-3 already exists, cannot approve']}
    expect: warning
    says: [worker-3, approve csr-x7k2p]
  - name: a Ready node left a request behind
    objects: [*machine, *pending, {kind: Node, metadata: {name: worker-3}, status: {conditions: [{type: Ready, status: 'True'}]}}]
    logs:
      - {container: openshift-cluster-machine-approver/approver-0/machine-approver-controller, from: 13m, until: 13m, lines: ['csr-x7k2p: node worker-3 already exists, cannot approve']}
    expect: quiet
