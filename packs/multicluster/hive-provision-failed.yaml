format: 1
id: hive-provision-failed
title: Hive fails to install a cluster
severity: error
explanation: >-
  The installer ran in a pod on the hub, and failed. Hive reads its log and names the fault as the condition's
  reason, such as a quota or a missing DNS zone. It cleans up and tries again until it reaches its limit of
  attempts.
remedy: >-
  Read the installer's log with `oc -n {{ namespace }} logs -l hive.openshift.io/job-type=provision -c hive
  --tail=200`, and correct what it names in the cloud account or the install-config Secret.
risk: disruptive
references:
  - openshift/hive config/configmaps/install-log-regexes-configmap.yaml
  - openshift/hive docs/troubleshooting.md

select:
  - objects: ClusterDeployment.hive.openshift.io
    each: conditions
    let:
      stopped: condition('ProvisionStopped')
    # An install by agents reports through its own resource.
    when: item.type == 'ProvisionFailed' && item.status == 'True' && !object.spec.installed && !has(object.spec.clusterInstallRef)
    evidence:
      - {field: item.message, label: what Hive found in the installer's log}
      - {field: item.reason, label: Hive's name for it}
  - messages: 'level=(?:error|fatal) msg=(?<error>.+)'
    channels: [logs]
    containers: [hive]
    keyed_by: []
    count: 1
    # These are Hive's own words for the installer having failed.
    unless: 'installID='
    let:
      deployment: objects('ClusterDeployment.hive.openshift.io', namespace)[0]
    when: deployment.condition('ProvisionFailed').status == 'True' && !deployment.spec.installed && name.contains('provision')
    evidence:
      - {capture: error, label: the installer's last error}
    finding:
      subject: ClusterDeployment {{ namespace }}/{{ deployment.metadata.name }}
      title: "Hive cannot install cluster {{ deployment.metadata.name }}: {{ gist(error) }}"
      # The pod has ended, but the install is still failed.
      state: active
      severity: error

finding:
  subject: ClusterDeployment {{ namespace }}/{{ name }}
  title: "Hive cannot install cluster {{ name }} ({{ reason }}): {{ gist(message) }}"
  breaks: object
  variants:
    - when: stopped.status == 'True'
      notes: Hive has stopped trying, so the cluster must be created again once the cause is gone.

tests:
  - name: the account has no quota
    objects:
      - apiVersion: hive.openshift.io/v1
        kind: ClusterDeployment
        metadata: {name: edge, namespace: edge}
        status: &failed
          conditions:
            - {type: ProvisionFailed, status: 'True', reason: AWSVPCLimitExceeded, message: AWS VPC limit exceeded, lastTransitionTime: ago(1h)}
            - {type: ProvisionStopped, status: 'True', reason: InstallAttemptsLimitReached}
    expect: error
    says: [AWSVPCLimitExceeded, stopped trying]
  - name: the installer's log says more
    objects:
      - {apiVersion: hive.openshift.io/v1, kind: ClusterDeployment, metadata: {name: edge, namespace: edge}, status: *failed}
    logs:
      - container: edge/edge-0-a-provision-b/hive
        until: 1h
        lines:
          - 'level=error msg=Error: creating EC2 VPC: VpcLimitExceeded'
          - 'level=error msg="error provisioning cluster" error="exit status 4" installID=1a'
    expect: error
    findings: 1
    cites: [VpcLimitExceeded]
  - name: a later attempt worked
    objects:
      - {apiVersion: hive.openshift.io/v1, kind: ClusterDeployment, metadata: {name: edge, namespace: edge}, spec: {installed: true}, status: *failed}
    expect: quiet
  - name: agents install it
    objects:
      - {apiVersion: hive.openshift.io/v1, kind: ClusterDeployment, metadata: {name: edge, namespace: edge}, spec: {clusterInstallRef: {name: edge}}, status: *failed}
    expect: quiet
