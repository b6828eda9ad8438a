format: 1
id: tekton-component-not-ready
title: The Pipelines operator waits for one of its Deployments
severity: error
role: symptom
explanation: >-
  Components are installed in order, and each waits for its webhook and controller. One Deployment that does not come
  up holds back all that follow. It is harmless for the minutes of an install or update.
remedy: See why its pods are not ready with `oc -n {{ home }} describe deployment {{ deployment }}`.
risk: read-only
references:
  - tektoncd/operator pkg/reconciler/kubernetes/tektoninstallerset/install.go

select:
  - objects: TektonInstallerSet.operator.tekton.dev
    each: conditions
    let:
      deployment: message.extract('([a-z0-9-]+) deployment (?:is )?not ready')
      home: firstOf(object.metadata.annotations['operator.tekton.dev/target-namespace'], 'openshift-pipelines')
    when: item.status == 'False' && deployment != ''
    evidence:
      - {field: item.message, label: the install waits for this}

finding:
  title: The install of Pipelines waits for Deployment {{ deployment }}
  grace: 10m
  breaks: [object, TektonConfig.operator.tekton.dev config]
  suspects: Deployment {{ home }}/{{ deployment }}

tests:
  - name: the webhook does not come up
    objects:
      - apiVersion: operator.tekton.dev/v1alpha1
        kind: TektonInstallerSet
        metadata: {name: pipeline-main-deployment-x2k4p, annotations: {operator.tekton.dev/target-namespace: ci}}
        status: {conditions: [{type: WebhooksReady, status: 'False', lastTransitionTime: ago(1h), message: 'Webhook: tekton-pipelines-webhook deployment not ready'}]}
    expect: error
    says: [oc -n ci describe deployment tekton-pipelines-webhook]
  - name: it is ready
    objects:
      - {apiVersion: operator.tekton.dev/v1alpha1, kind: TektonInstallerSet, metadata: {name: pipeline-main-deployment-x2k4p}, status: {conditions: [{type: Ready, status: 'True'}]}}
    expect: quiet
