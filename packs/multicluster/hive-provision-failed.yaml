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

finding:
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
  - name: a later attempt worked
    objects:
      - {apiVersion: hive.openshift.io/v1, kind: ClusterDeployment, metadata: {name: edge, namespace: edge}, spec: {installed: true}, status: *failed}
    expect: quiet
  - name: agents install it
    objects:
      - {apiVersion: hive.openshift.io/v1, kind: ClusterDeployment, metadata: {name: edge, namespace: edge}, spec: {clusterInstallRef: {name: edge}}, status: *failed}
    expect: quiet
