format: 1
id: knative-install-failed
title: The Serverless operator cannot install a Knative component
severity: error
explanation: >-
  The operator cannot apply the component's manifests, misses something that it depends on, or refuses its version.
  The component then stays as it was, or is not installed at all.
remedy: Correct what the message names, in `oc -n {{ namespace }} edit {{ resource }}` or in the cluster. The operator then tries again.
risk: disruptive
references:
  - openshift-knative/serverless-operator openshift-knative-operator/pkg/serving
  - https://github.com/redhat-developer-demos/knative-tutorial/issues/199

select:
  - objects:
      - KnativeServing.operator.knative.dev
      - KnativeEventing.operator.knative.dev
      - KnativeKafka.operator.serverless.openshift.io
    each: conditions
    when: >-
      item.status == 'False' && item.type in ['InstallSucceeded', 'DependenciesInstalled', 'VersionMigrationEligible']
      && reason != 'Installing' && message != '' && !message.matches('object has been modified|[Ww]aiting')
    evidence:
      - {field: item.message, label: the install stops here}

finding:
  title: "{{ kind }} cannot be installed: {{ gist(message) }}"
  grace: 5m
  breaks: object
  variants:
    - when: message.contains('webhook "')
      role: symptom
    - when: message.matches('SMMR|ServiceMeshMember')
      title: "{{ kind }} cannot be installed, because of its namespace's membership in a service mesh"
      remedy: >-
        See which meshes list {{ namespace }} with `oc get smmr -A -o yaml`. It can belong to one only: keep it in the
        mesh that Serverless uses, and take it out of the other once nothing there needs it.
      risk: disruptive
    - when: message.contains('must be installed into the namespace')
      remedy: Create the {{ kind }} in the namespace that the message names. The operator ignores it anywhere else.
      risk: disruptive
    - when: item.type == 'VersionMigrationEligible'
      remedy: Knative moves by one minor version at a time. Update the operator through each release in between.
      risk: disruptive

tests:
  - name: the wrong namespace
    objects:
      - apiVersion: operator.knative.dev/v1beta1
        kind: KnativeServing
        metadata: {namespace: default, name: knative-serving}
        status: {conditions: [{type: InstallSucceeded, status: 'False', reason: Error, lastTransitionTime: ago(1h), message: 'Install failed with message: Knative Serving must be installed into the namespace "knative-serving"'}]}
    expect: error
    says: [ignores it anywhere else]
  - name: its Deployments are starting
    objects:
      - {apiVersion: operator.knative.dev/v1beta1, kind: KnativeServing, metadata: {namespace: knative-serving, name: knative-serving}, status: {conditions: [{type: DeploymentsAvailable, status: 'False', reason: NotReady, message: 'Waiting on deployments: activator'}]}}
    expect: quiet
