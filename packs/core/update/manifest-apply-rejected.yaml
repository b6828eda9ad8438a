format: 1
id: manifest-apply-rejected
title: The API rejects one of the release's manifests
severity: error
role: symptom
component: Cluster Version Operator
explanation: >-
  The cluster version operator cannot apply a manifest, because the live object or an admission
  rule is in the way. An update stops there, and later run levels stay old. The status gives only
  the kind of error, and the operator's log the whole of it. One failed pass is harmless.
remedy: >-
  Read the API's answer with `oc -n openshift-cluster-version logs deployment/cluster-version-operator | grep -F {{ manifest }}`.
  Then repair that object, or the admission rule that refuses it.
risk: disruptive
references: openshift/cluster-version-operator pkg/payload/task.go
select:
  - messages: 'Could not update (?<sort>\w+) "(?<manifest>[^"]+)" \([^)]*\): (?:the object is invalid, possibly due to local cluster configuration|the server has forbidden updates to this resource)'
    channels: statuses
    evidence:
      - label: the release stops at this manifest
  - messages: 'error running apply for (?<sort>\w+) "(?<manifest>[^"]+)" \([^)]*\): (?<answer>.*(?:is invalid|is forbidden|denied the request).*)'
    keyed_by: [sort, manifest]
    channels: logs
    namespaces: openshift-cluster-version
    count: 1
    window: 15m
    let:
      failing: get('ClusterVersion', 'version').condition('Failing')
    when: channel == 'paste' || failing.status == 'True' && failing.message.contains(manifest)
    evidence:
      - {capture: answer, label: the API's answer}
finding:
  subject: '{{ sort }} {{ manifest }}'
  title: The API rejects the release's {{ sort }} {{ manifest }}
  grace: 5m
  breaks: cluster-version
tests:
  - name: the status names the manifest, and the log the reason
    objects:
      - kind: ClusterVersion
        metadata: {name: version}
        status:
          conditions:
            - {type: Failing, status: "True", lastTransitionTime: ago(1h), message: 'Could not update customresourcedefinition "widgets.openshift.io" (210 of 870): the object is invalid, possibly due to local cluster configuration'}
    logs:
      - &answers
        container: openshift-cluster-version/cluster-version-operator-0/cluster-version-operator
        lines: ['E0615 11:00:00.000000 1 task.go:117] error running apply for customresourcedefinition "widgets.openshift.io" (210 of 870): CustomResourceDefinition.apiextensions.k8s.io "widgets.openshift.io" is invalid: status.storedVersions[0]: must appear in spec.versions']
        repeat: 9
    expect: error
    findings: 1
    cites: [possibly due to local, must appear in spec.versions]
  - name: the update is forbidden
    paste: 'Could not update namespace "openshift-dns-operator" (12 of 870): the server has forbidden updates to this resource'
    expect: error
  - name: a later pass succeeded
    version: 4.14.3
    logs: [*answers]
    expect: quiet
