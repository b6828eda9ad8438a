format: 1
id: static-pod-installer-failed
title: A control-plane revision cannot be installed on a master
severity: error
role: symptom
explanation: >-
  The operator's installer pod fails or cannot start on one master, so the revision stops there and
  updates wait. The installer runs on the pod network, so that node's CNI or its path to the API is
  the usual cause. A failed installer pod of a revision since superseded is harmless, and only the
  operator's own condition counts.
remedy: >-
  Read why the newest installer pod failed with `oc get pods -A -l app=installer -o wide` and its log,
  and mend that node. The operator then retries by itself.
risk: read-only
references:
  - openshift/library-go pkg/operator/staticpod/controller/installerstate/installer_state_controller.go
  - openshift/library-go pkg/operator/staticpod/controller/installer/installer_controller.go

select:
  - messages:
      - 'NodeInstallerDegraded: \d+ nodes? (?:is|are) failing on revision (?P<revision>\d+).*'
      - 'InstallerPod(?:Networking|ContainerWaiting|Pending)Degraded: Pod "(?P<pod>[^"]+)" on node "(?P<node>[^"]+)".*'
    channels: statuses
    keyed_by: [node]
    when: kind != 'Pod'
    evidence:
      - {label: the installer does not complete}

finding:
  title: "{{ workload ?? 'An operator' }} cannot install its new revision on {{ node ?? 'a master' }}"
  suspects: [node, node-network]

tests:
  - name: the installer gets no network
    objects:
      - kind: ClusterOperator
        metadata: {name: kube-apiserver}
        status:
          conditions:
            - type: Degraded
              status: "True"
              message: 'InstallerPodNetworkingDegraded: Pod "installer-9-master-1" on node "master-1" observed degraded networking: failed to create pod network sandbox'
    expect: error
    says: [master-1]
  - name: the installer fails
    objects:
      - kind: ClusterOperator
        metadata: {name: etcd}
        status: {conditions: [{type: Degraded, status: "True", message: "NodeInstallerDegraded: 1 nodes are failing on revision 7:\nNodeInstallerDegraded: installer: timed out"}]}
    expect: error
  - name: an old failed installer
    objects:
      - {kind: Pod, metadata: {namespace: openshift-etcd, name: installer-3-master-1}, status: {phase: Failed}}
      - kind: ClusterOperator
        metadata: {name: etcd}
        status: {conditions: [{type: Degraded, status: "False", message: "NodeInstallerDegraded: 1 nodes are failing on revision 3:"}]}
    expect: quiet
