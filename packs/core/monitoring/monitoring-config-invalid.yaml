format: 1
id: monitoring-config-invalid
title: The monitoring configuration is invalid
severity: error
component: Monitoring
explanation: >-
  The monitoring operator cannot parse its ConfigMap, so it reconciles nothing and an update waits for it.
  From 4.18, unknown fields, such as `grafana`, are errors too.
remedy: >-
  Correct `config.yaml` with `oc -n openshift-monitoring edit configmap cluster-monitoring-config`.
risk: disruptive
references:
  - https://github.com/openshift/cluster-monitoring-operator/pull/731
  - https://github.com/openshift/cluster-monitoring-operator/pull/2436
  - openshift/cluster-monitoring-operator pkg/manifests/config.go
  - openshift/cluster-monitoring-operator pkg/operator/operator.go
select:
  - messages:
      - 'the (?:Cluster|User Workload) Monitoring ConfigMap (?:could not be parsed|doesn.t contain).*'
      - 'the (?:User Workload (?:monitoring )?)?Configuration (?:from|in) .* could not be parsed.*'
      - 'failed to parse data at key "config\.yaml".*'
    namespaces: openshift-monitoring
    channels: statuses
    evidence: &evidence
      - label: the operator rejects its configuration
  # The operator only warns of this, and goes on with its work.
  - messages: '-monitoring-config" ConfigMap is invalid and should be fixed.*'
    channels: statuses
    evidence:
      - label: the next minor release will reject this
    finding:
      title: The monitoring configuration has fields that the next minor release rejects
      severity: warning
      breaks: cluster-version
  - messages: '.+'
    channels: statuses
    reasons: [InvalidConfiguration, UserWorkloadInvalidConfiguration]
    when: kind == 'ClusterOperator' && name == 'monitoring'
    evidence: *evidence
finding:
  subject: the monitoring configuration
  title: The monitoring operator rejects its configuration
  breaks: operator monitoring
  variants:
    - when: message.matches('(?i)user workload|user-workload-monitoring-config') || reason.startsWith('UserWorkload')
      remedy: Correct `config.yaml` with `oc -n openshift-user-workload-monitoring edit configmap user-workload-monitoring-config`.
      risk: disruptive
tests:
  - name: broken YAML
    objects:
      - kind: ClusterOperator
        metadata: {name: monitoring}
        status:
          conditions:
            - type: Degraded
              status: 'True'
              lastTransitionTime: ago(1h)
              message: 'Failed to rollout the stack. Error: the Cluster Monitoring ConfigMap could not be parsed: yaml: line 3: did not find expected key'
    expect: error
    cites: [line 3]
  - name: an unknown field
    paste: 'failed to parse data at key "config.yaml": error unmarshaling JSON: while decoding JSON: json: unknown field "grafana"'
    expect: error
  - name: the configuration for users' workloads
    paste: 'the User Workload Configuration from "config.yaml" key in the "openshift-user-workload-monitoring/user-workload-monitoring-config" ConfigMap could not be parsed: yaml: line 2'
    expect: error
    says: [edit configmap user-workload-monitoring-config]
  - name: any message with that reason
    objects:
      - {kind: ClusterOperator, metadata: {name: monitoring}, status: {conditions: [{type: Degraded, status: 'True', reason: InvalidConfiguration, message: bad retention}]}}
    expect: error
    findings: 1
  - name: another operator has that reason
    objects:
      - {kind: ClusterOperator, metadata: {name: machine-api}, status: {conditions: [{type: Degraded, status: 'True', reason: InvalidConfiguration, message: bad zone}]}}
    expect: quiet
  - name: a field that is only warned of
    paste: 'configuration in the "openshift-monitoring/cluster-monitoring-config" ConfigMap is invalid and should be fixed: error unmarshaling: unknown field "prometheusK8ss"'
    expect: warning
    says: [next minor release]
  - name: the warning only keeps a minor update from starting
    objects:
      - kind: ClusterOperator
        metadata: {name: monitoring}
        status:
          conditions:
            - type: Upgradeable
              status: 'False'
              reason: InvalidConfiguration
              lastTransitionTime: ago(1h)
              message: 'configuration in the "openshift-monitoring/cluster-monitoring-config" ConfigMap is invalid and should be fixed: error unmarshaling: unknown field "prometheusK8ss"'
    expect: quiet
  - name: the latest wording for users' workloads
    paste: 'invalid UWM configuration: the user workload monitoring configuration in "config.yaml" could not be parsed: yaml: line 2'
    expect: error
    says: [user-workload-monitoring-config]
  - name: the platform's configuration has a field about users' workloads
    paste: 'failed to parse data at key "config.yaml": json: cannot unmarshal string into Go struct field ClusterMonitoringConfiguration.enableUserWorkload of type bool'
    expect: error
    says: [edit configmap cluster-monitoring-config]
