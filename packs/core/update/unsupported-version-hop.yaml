format: 1
id: unsupported-version-hop
title: The update goes backwards, or skips a minor release
severity: error
component: Cluster Version Operator
explanation: >-
  Updates are supported only forwards, and one minor release at a time. The cluster refuses any
  other. If one is forced, which is a warning, expect clashes of immutable fields, CRD versions and
  leader locks. An old Partial entry in the history is harmless once a later one has completed.
remedy: >-
  Cancel the request with `oc adm upgrade --clear`, and choose a target that `oc adm upgrade` offers.
risk: disruptive
references:
  - openshift/cluster-version-operator pkg/payload/precondition/clusterversion/gianthop.go
  - openshift/cluster-version-operator pkg/payload/precondition/clusterversion/rollback.go
select:
  - messages: '(?<target>\d+\.\d+\.\S+) is (?<how>more than one minor version beyond|less than) the current target (?<current>\d[\w.-]*\w)'
    channels: statuses
    when: "!message.contains('Forced through')"
    evidence:
      - label: the update is refused
    finding:
      title: The update to {{ target }} is refused, because it is {{ how }} {{ current }}
      breaks: cluster-version
  - messages: '(?<target>\d+\.\d+\.\S+) has a larger major version than the current target (?<current>\d[\w.-]*\w)'
    channels: statuses
    when: "!message.contains('Forced through')"
    evidence:
      - label: the update is refused
    finding:
      title: The update to {{ target }} is refused, because {{ current }} has no path to that major release
      breaks: cluster-version
  - objects: ClusterVersion
    let:
      newest: object.status.history[0]
      previous: object.status.history[1]
      to: newest.version.extract('^[4-9][.]([0-9]+)')
      since: previous.version.extract('^[4-9][.]([0-9]+)')
      major: newest.version.extract('^[0-9]+')
      former: previous.version.extract('^[0-9]+')
      cloud: get('ClusterOperator', 'cloud-controller-manager').condition('Degraded')
    # ccm-downgrade-selector shows the history itself.
    when: >-
      newest.state == 'Partial' && to != '' && since != ''
      && (major == former ? int(to) < int(since) || int(to) > int(since) + 1 : int(major) < int(former) || to != '0')
      && !cloud.message.contains('field is immutable')
    evidence:
      - {field: newest.version, label: the cluster is moving to this}
      - {field: previous.version, label: from this}
    finding:
      title: The cluster is on an unsupported path, from {{ previous.version }} to {{ newest.version }}
      severity: warning
      remedy: >-
        Review the path with `oc get clusterversion version -o jsonpath='{.status.history[*].version}'`. If the update
        fails, ask Red Hat support: neither a downgrade nor an etcd restore is a supported way back.
      risk: read-only
finding:
  subject: ClusterVersion version
tests:
  - name: a skip is refused
    paste: 'Precondition "ClusterVersionGiantHop" failed because of "MultipleMinorVersionsUpdate": 4.18.2 is more than one minor version beyond the current target 4.16.9 (4.18 > 4.(16+1))'
    expect: error
  - name: a rollback is refused
    paste: 'Precondition "ClusterVersionRollback" failed because of "LowDesiredVersion": 4.16.2 is less than the current target 4.16.9, and the only supported rollback is to the previous version'
    expect: error
  - {name: a downgrade was forced, version: 4.14.3, updating_to: 4.13.9, expect: warning}
  - {name: a skip was forced, version: 4.9.3, updating_to: 4.11.9, expect: warning}
  - {name: an update to the next minor release, version: 4.9.3, updating_to: 4.10.9, expect: quiet}
  - {name: an install, updating_to: 4.10.9, expect: quiet}
  - name: a downgrade that has met the cloud controller's selector
    version: 4.11.0
    updating_to: 4.10.18
    objects:
      - kind: ClusterOperator
        metadata: {name: cloud-controller-manager}
        status: {conditions: [{type: Degraded, status: 'True', message: 'spec.selector: field is immutable'}]}
    expect: quiet
  - name: a major release is refused
    paste: 'Precondition "ClusterVersionGiantHop" failed because of "MajorVersionUpdate": 5.1.0 has a larger major version than the current target 4.22.3 (5 > 4), and only updates within the current major version or to 5.0 are supported.'
    expect: error
  - {name: an update to the next major release, version: 4.22.3, updating_to: 5.0.1, expect: quiet}
  - {name: a skip past it was forced, version: 4.22.3, updating_to: 5.1.0, expect: warning}
  - {name: a skip within it was forced, version: 5.0.3, updating_to: 5.2.0, expect: warning}
  - {name: a return from it was forced, version: 5.0.3, updating_to: 4.22.9, expect: warning}
