format: 1
id: assisted-install-blocked
title: An install by agents cannot begin
severity: error
explanation: >-
  The assisted installer starts only when its settings are accepted, the discovery image is made, and enough
  approved hosts pass their checks of disks, time, DNS and network. The cluster's own condition says only that
  hosts are not ready; the failing check is on each Agent.
remedy: >-
  Correct what the message names, on the host or in the resource. `oc -n {{ namespace }} get agents -o wide`
  shows each host's state, and the checks run again by themselves. Check each host's installation disk first,
  since the install starts once they pass, and overwrites it.
risk: disruptive
references:
  - openshift/assisted-service docs/hive-integration/kube-api-conditions.md

select:
  - objects: [Agent.agent-install.openshift.io, InfraEnv.agent-install.openshift.io]
    each: conditions
    let:
      install: firstOf(object.spec.clusterDeploymentName, object.spec.clusterRef)
    # A spare host that no cluster has claimed holds nothing up.
    when: >-
      item.status == 'False' && (kind == 'InfraEnv' || install.name != '') && condition('Installed').status != 'True' &&
      reason in ['ValidationsFailing', 'InputError', 'BackendError', 'ImageCreationError', 'AgentIsDisconnected', 'AgentIsNotApproved']
    evidence:
      - {field: item.message, label: '{{ item.type }} is false'}
    finding:
      subject: The hosts of {{ namespace }}
      title: "{{ kind }} {{ firstOf(object.spec.hostname, name) }} holds up the install: {{ message }}"
      breaks: [object, 'AgentClusterInstall.extensions.hive.openshift.io {{ install.namespace }}/{{ install.name }}']
  - objects: AgentClusterInstall.extensions.hive.openshift.io
    each: conditions
    when: >-
      item.status == 'False' && condition('Completed').status != 'True' &&
      reason in ['InputError', 'BackendError', 'ValidationsFailing', 'ValidationsUserPending', 'InsufficientAgents', 'UnapprovedAgents', 'AdditionalAgents']
    evidence:
      - {field: item.message, label: '{{ item.type }} is false'}
    finding:
      title: "The install of cluster {{ name }} cannot begin: {{ message }}"
      breaks: [object, 'ClusterDeployment.hive.openshift.io {{ namespace }}/{{ object.spec.clusterDeploymentRef.name }}']
      variants:
        - when: item.type != 'SpecSynced'
          role: symptom
          grace: 30m

finding:
  grace: 10m
  component: Installer / Assisted installer

tests:
  - name: a host has no time source
    objects:
      - apiVersion: agent-install.openshift.io/v1beta1
        kind: Agent
        metadata: {name: 1a, namespace: edge}
        spec: {hostname: master-0, clusterDeploymentName: {name: edge, namespace: edge}}
        status: &failing {conditions: [{type: Validated, status: 'False', reason: ValidationsFailing, lastTransitionTime: ago(1h), message: "The agent's validations are failing: Host couldn't synchronize with any NTP server"}]}
    expect: error
    says: [master-0, NTP server]
  - name: a setting is refused
    objects:
      - {apiVersion: extensions.hive.openshift.io/v1beta1, kind: AgentClusterInstall, metadata: {name: edge, namespace: edge}, spec: {clusterDeploymentRef: {name: edge}}, status: {conditions: [{type: SpecSynced, status: 'False', reason: InputError, lastTransitionTime: ago(1h), message: 'The Spec could not be synced due to an input error: the API VIP is not in the machine network'}]}}
    expect: error
  - name: a spare host, and an image that is made
    objects:
      - {apiVersion: agent-install.openshift.io/v1beta1, kind: Agent, metadata: {name: 1a, namespace: edge}, status: *failing}
      - {apiVersion: agent-install.openshift.io/v1beta1, kind: InfraEnv, metadata: {name: edge, namespace: edge}, spec: {clusterRef: {name: edge}}, status: {conditions: [{type: ImageCreated, status: 'True'}]}}
    expect: quiet
