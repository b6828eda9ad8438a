format: 1
id: tekton-install-failed
title: The Pipelines operator cannot apply a component's manifests
severity: error
explanation: >-
  The operator installs each component through installer sets. When the API rejects one of their manifests, the
  TektonConfig says only that components are not ready. The usual causes are an override under options, a leftover of
  an earlier install, and a webhook that is down.
remedy: >-
  If the rejected object is set or patched in `oc edit tektonconfig config`, correct it there: the operator overwrites
  changes to the component and to the installer set. Otherwise clear what the message names, and the operator tries
  again.
risk: disruptive
references:
  - tektoncd/operator pkg/apis/operator/v1alpha1/tektoninstallerset_lifecycle.go
  - tektoncd/operator pkg/apis/operator/v1alpha1/tektonconfig_lifecycle.go
  - https://github.com/tektoncd/operator/issues/2006

select:
  - objects: [TektonInstallerSet.operator.tekton.dev, TektonConfig.operator.tekton.dev]
    each: conditions
    let:
      owner: object.metadata.ownerReferences[0]
    when: >-
      item.status == 'False' && message.matches('^(Install|PreReconciliation|PostReconciliation) failed with message')
      && !message.matches('reconcile again|requeue|object has been modified|not ready')
    evidence:
      - {field: item.message, label: the install stops here}

finding:
  title: "{{ owner.kind ?? kind }} cannot be installed: {{ gist(message) }}"
  grace: 5m
  breaks: [object, TektonConfig.operator.tekton.dev config]
  variants:
    - when: message.contains('webhook "')
      role: symptom

tests:
  - name: an override is invalid
    objects:
      - apiVersion: operator.tekton.dev/v1alpha1
        kind: TektonInstallerSet
        metadata: {name: trigger-main-deployment-x2k4p, ownerReferences: [{apiVersion: operator.tekton.dev/v1alpha1, kind: TektonTrigger, name: trigger}]}
        status: {conditions: [{type: DeploymentsAvailable, status: 'False', lastTransitionTime: ago(1h), message: 'Install failed with message: Deployment.apps "tekton-triggers-controller" is invalid: spec.template.spec.containers[1].image: Required value'}]}
    expect: error
    says: [TektonTrigger cannot be installed]
  - name: it asks for another pass
    objects:
      - apiVersion: operator.tekton.dev/v1alpha1
        kind: TektonConfig
        metadata: {name: config}
        status: {conditions: [{type: PreInstall, status: 'False', lastTransitionTime: ago(1h), message: 'PreReconciliation failed with message: reconcile again and proceed'}]}
    expect: quiet
