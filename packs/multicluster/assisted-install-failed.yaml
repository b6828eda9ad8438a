format: 1
id: assisted-install-failed
title: An install by agents has failed, or waits for a person
severity: error
explanation: >-
  A host failed to write its disk or to join, or booted the discovery image again instead of its disk. The
  Agent's message says more than the cluster's.
remedy: >-
  Save the logs and events from the addresses in `status.debugInfo` of the AgentClusterInstall before another
  attempt, which wipes the hosts' disks.
risk: read-only
references:
  - openshift/assisted-service docs/hive-integration/kube-api-conditions.md

select:
  - objects: Agent.agent-install.openshift.io
    each: conditions
    let:
      install: object.spec.clusterDeploymentName
    when: item.type == 'Installed' && item.status == 'False' && (reason == 'InstallationFailed' || message.matches('(?i)boot (order|from)'))
    evidence:
      - {field: item.message, label: the host's state}
    finding:
      title: "Host {{ firstOf(object.spec.hostname, name) }} is not installed: {{ message }}"
      breaks: [object, 'AgentClusterInstall.extensions.hive.openshift.io {{ install.namespace }}/{{ install.name }}']
      variants:
        - when: reason != 'InstallationFailed'
          remedy: >-
            Detach the discovery image from the host, or put its disk first in the boot order, and reboot it.
          risk: disruptive
        # One host's failure aborts the others.
        - when: message.contains('part of a cluster that failed')
          role: symptom
  - objects: AgentClusterInstall.extensions.hive.openshift.io
    each: conditions
    when: item.type == 'Failed' && item.status == 'True'
    evidence:
      - {field: item.message, label: the installer's verdict}
    finding:
      title: "The install of cluster {{ name }} failed: {{ gist(message) }}"
      role: symptom
      breaks: [object, 'ClusterDeployment.hive.openshift.io {{ namespace }}/{{ object.spec.clusterDeploymentRef.name }}']

finding:
  component: Installer / Assisted installer

tests:
  - name: a host cannot write its disk
    objects:
      - {apiVersion: agent-install.openshift.io/v1beta1, kind: Agent, metadata: &agent {name: 1a, namespace: edge}, spec: {hostname: master-0, clusterDeploymentName: {name: edge, namespace: edge}}, status: {conditions: [{type: Installed, status: 'False', reason: InstallationFailed, message: 'The installation has failed: failed to write image to disk'}]}}
      - {apiVersion: extensions.hive.openshift.io/v1beta1, kind: AgentClusterInstall, metadata: {name: edge, namespace: edge}, spec: {clusterDeploymentRef: {name: edge}}, status: {conditions: [{type: Failed, status: 'True', message: 'The installation failed: cluster has hosts in error'}]}}
    expect: error
    findings: 2
    says: [Host master-0 is not installed]
  - name: the install is under way
    objects:
      - {apiVersion: agent-install.openshift.io/v1beta1, kind: Agent, metadata: *agent, status: {conditions: [{type: Installed, status: 'False', reason: InstallationInProgress, message: 'The installation is in progress: Rebooting'}]}}
    expect: quiet
