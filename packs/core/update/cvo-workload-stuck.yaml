format: 1
id: cvo-workload-stuck
title: An operator's own Deployment cannot roll out
severity: error
role: symptom
layer: cluster-version
explanation: >-
  The cluster version operator waits for a Deployment of the release, whose new pods do not come
  up. That operator's ClusterOperator keeps its last status, which often looks healthy. The pods
  hold the cause. It is normal in the first minutes of a roll-out.
remedy: >-
  Find why its pods do not start with `oc -n {{ home }} describe deployment {{ deployment }}` and
  `oc -n {{ home }} get pods,events`.
risk: read-only
references:
  - openshift/cluster-version-operator pkg/payload/task.go
  - openshift/cluster-version-operator lib/resourcebuilder/apps.go
select:
  - objects: ClusterVersion
    each: conditions
    when: item.type == 'Failing' && item.status == 'True' && reason in ['WorkloadNotProgressing', 'WorkloadNotAvailable']
    let:
      home: message.extract('([a-z0-9-]+)/[a-z0-9.-]+')
      deployment: message.extract('[a-z0-9-]+/([a-z0-9.-]+)')
    evidence:
      - {field: item.message, label: the release waits for this workload}
  - messages:
      - 'the workload (?<home>[a-z0-9-]+)/(?<deployment>[a-z0-9.-]+) (?:cannot roll out|has not yet successfully rolled out)'
      - 'deployment (?<home>[a-z0-9-]+)/(?<deployment>[a-z0-9.-]+) (?:has a replica failure|is Progressing=False:) \w+'
      - 'deployment (?<home>[a-z0-9-]+)/(?<deployment>[a-z0-9.-]+) is not available \w+ \([^)]*\) or progressing ProgressDeadlineExceeded'
    channels: statuses
    # A row of `oc get clusterversion` gives no reason.
    when: channel == 'paste' || kind == 'ClusterVersion' && reason == ''
    evidence:
      - label: the release waits for this workload
finding:
  subject: Deployment {{ home }}/{{ deployment }}
  title: The release waits for Deployment {{ home }}/{{ deployment }}, which cannot roll out
  grace: 10m
  concerns: Deployment {{ home }}/{{ deployment }}
  breaks: cluster-version
  suspects: Deployment {{ home }}/{{ deployment }}
tests:
  - name: a Deployment has passed its deadline
    objects:
      - kind: ClusterVersion
        metadata: {name: version}
        status:
          conditions:
            - {type: Failing, status: "True", reason: WorkloadNotProgressing, lastTransitionTime: ago(40m), message: 'deployment openshift-dns-operator/dns-operator is Progressing=False: ProgressDeadlineExceeded: ReplicaSet "dns-operator-5b7" has timed out progressing.'}
    expect: error
    subject: Deployment openshift-dns-operator/dns-operator
  - name: a pasted summary
    paste: 'version 4.14.3 True True 2h Unable to apply 4.14.9: the workload openshift-dns-operator/dns-operator cannot roll out'
    expect: error
  - name: the version fails for another reason
    objects:
      - {kind: ClusterVersion, metadata: {name: version}, status: {conditions: [{type: Failing, status: "True", reason: ClusterOperatorDegraded, message: Cluster operator dns is degraded}]}}
    expect: quiet
  - name: the pasted condition
    paste: 'deployment openshift-dns-operator/dns-operator is not available MinimumReplicasUnavailable (Deployment does not have minimum availability.) or progressing ProgressDeadlineExceeded (ReplicaSet "dns-operator-5b7" has timed out progressing.)'
    expect: error
    subject: Deployment openshift-dns-operator/dns-operator
  - name: its pods are refused
    paste: |
      deployment openshift-insights/insights-operator has a replica failure FailedCreate: pods "insights-operator-5d8" is forbidden
    expect: error
    says: ['describe deployment insights-operator']
  - name: its deadline has passed
    paste: |
      deployment openshift-insights/insights-operator is Progressing=False: ProgressDeadlineExceeded: ReplicaSet "insights-operator-5d8" has timed out progressing.
    expect: error
