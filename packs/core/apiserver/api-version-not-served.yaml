format: 1
id: api-version-not-served
title: A component needs an API that the cluster does not serve
severity: error
explanation: >-
  A program asks for a kind or version that the cluster lacks: an update removed it, or its CRD was
  never installed or has been deleted. It is harmless when the program only probes for an optional
  API, so a log counts only if its pod is unready.
remedy: >-
  See what is served with `oc api-resources | grep -i {{ wanted }}`. Update the add-on to a release
  that supports this cluster, or install the missing CRD.
risk: disruptive
references:
  - k8s.io/apimachinery/pkg/api/meta/errors.go
  - k8s.io/apimachinery/pkg/api/errors/errors.go
  - sigs.k8s.io/controller-runtime/pkg/client/apiutil/errors.go
  - openshift/operator-framework-olm staging/operator-lifecycle-manager/pkg/controller/operators/catalog/not_found.go
reads: Subscription
select:
  - messages:
      - 'no matches for kind "(?<wanted>\w+)" in (?:version |versions \[|group )"(?<group>[a-z0-9.-]+)(?:/\w+)?"'
      - 'the server could not find the requested resource \((?:get|post|put|patch) (?<wanted>[a-z]+)\.(?<group>[a-z0-9.-]+)\)'
      - 'GroupVersionKind (?<group>[a-z0-9.-]+)/\w+, Kind=(?<wanted>\w+) not found on the cluster'
      # A client that discovers each group only when it needs it does not say which kind it wanted.
      - 'failed to get (?:API group resources|restmapping): unable to retrieve the complete list of server APIs: (?<group>[a-z0-9.-]+)/v\w+: (?:no matches for|the server could not find the requested resource)'
    let:
      wanted: firstOf(wanted, group)
    # The installer's progress lines and bootkube's retries show APIs that have yet to be installed.
    unless: [level=debug, unable to get REST mapping for]
    when: "kind == 'Pod' ? object.condition('Ready').status == 'False' : !(channel in ['logs', 'journals', 'events'])"
    evidence:
      - label: the cluster does not serve this
finding:
  subject: API group {{ group }}
  title: '{{ workload ?? ''A client'' }} needs {{ wanted }} of {{ group }}, which the cluster does not serve'
  grace: 5m
  suspects: api-group {{ group }}
  variants:
    - when: wanted == group
      title: '{{ workload ?? ''A client'' }} needs {{ group }}, which the cluster does not serve'
    - when: group.matches('^(apps|authorization|build|image|project|quota|route|security|template)[.]openshift[.]io$')
      role: symptom
      suspects: ['api-group {{ group }}', operator openshift-apiserver]
      remedy: >-
        openshift-apiserver serves this group, so install no CRD for it. See why it is missing with `oc describe
        apiservice v1.{{ group }}` and `oc describe clusteroperator openshift-apiserver`.
      risk: read-only
    - when: cluster.installing
      role: symptom
tests:
  - name: an add-on crashes on a removed API
    objects:
      - kind: Pod
        metadata: {namespace: widgets, name: manager-0}
        status:
          conditions: [{type: Ready, status: "False", lastTransitionTime: ago(1h)}]
          containerStatuses: [{name: manager, ready: false, lastState: {terminated: {exitCode: 1}}}]
    logs:
      - {container: widgets/manager-0/manager, previous: true, lines: &missing ['problem running manager: no matches for kind "PodDisruptionBudget" in version "policy/v1beta1"']}
    expect: error
    says: [PodDisruptionBudget of policy]
  - name: a CRD was deleted
    paste: 'E0615 11:00:00.000000 1 sync.go:31] the server could not find the requested resource (post widgets.example.test)'
    expect: error
  - name: a bundle holds a removed API
    objects:
      - kind: Subscription
        metadata: {namespace: widgets, name: widgets}
        status: {conditions: [{type: InstallPlanFailed, status: "True", message: 'api-server resource not found installing CustomResourceDefinition widgets.example.test: GroupVersionKind apiextensions.k8s.io/v1beta1, Kind=CustomResourceDefinition not found on the cluster.'}]}
    expect: error
  - name: a ready pod probes for an optional API
    objects:
      - {kind: Pod, metadata: {namespace: widgets, name: manager-0}, status: {conditions: [{type: Ready, status: "True"}]}}
    logs:
      - {container: widgets/manager-0/manager, lines: *missing, repeat: 30}
    expect: quiet
  - name: none of several versions is served
    paste: 'no matches for kind "Widget" in versions ["example.com/v1" "example.com/v1beta1"]'
    expect: error
    says: [grep -i Widget]
  - name: bootkube retries a manifest
    paste: |
      Jul 01 17:11:14 bootstrap bootkube.sh[6440]: "99_ssh.yaml": unable to get REST mapping for "99_ssh.yaml": no matches for kind "MachineConfig" in version "machineconfiguration.openshift.io/v1"
    expect: quiet
  - name: a client names only the group
    paste: 'failed to get API group resources: unable to retrieve the complete list of server APIs: widgets.example.com/v1: no matches for widgets.example.com/v1, Resource='
    expect: error
    says: ['needs widgets.example.com, which']
  - name: one of the platform's aggregated groups
    paste: |
      no matches for kind "Route" in version "route.openshift.io/v1"
    expect: error
    says: ['apiservice v1.route.openshift.io']
    never_says: ['install the missing CRD']
