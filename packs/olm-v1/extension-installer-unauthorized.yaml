format: 1
id: extension-installer-unauthorized
title: A ClusterExtension's service account may not install it
severity: error
explanation: >-
  OLM installs an extension as the service account that it names. That account must exist, may create every object of
  the bundle, and holds every right that the bundle's roles grant. A new version often needs more.
remedy: >-
  Add the rights that the message lists to a role of service account {{ object.spec.serviceAccount.name }} in
  {{ object.spec.namespace }}, or create the account if it is missing. Review them first, since the extension gets
  them too.
risk: disruptive
references:
  - operator-framework/operator-controller internal/operator-controller/applier/helm.go (v1.5.0)
  - operator-framework/operator-controller internal/operator-controller/authentication/tokengetter.go (v1.5.0)

select:
  - objects: ClusterExtension.olm.operatorframework.io
    each: conditions
    when: >-
      item.type == 'Progressing' && message.matches(r'pre-authorization failed|cannot \w+ resource|not currently
      held|cannot set blockOwnerDeletion|service ?accounts? "[^"]+" not found')
    evidence:
      - {field: item.message, label: the installer is refused}

finding:
  refines: true
  title: ClusterExtension {{ name }} cannot be installed as service account {{ object.spec.serviceAccount.name }}
  grace: 3m
  breaks: object

tests:
  - name: it may not create CRDs
    objects:
      - apiVersion: olm.operatorframework.io/v1
        kind: ClusterExtension
        metadata: {name: widgets}
        spec: {namespace: tools, serviceAccount: {name: installer}}
        status: {conditions: [{type: Progressing, status: 'True', reason: Retrying, lastTransitionTime: ago(1h), message: 'customresourcedefinitions.apiextensions.k8s.io is forbidden: User "system:serviceaccount:tools:installer" cannot create resource "customresourcedefinitions"'}]}
    expect: error
    says: [installer in tools]
  - name: it is installed
    objects:
      - {apiVersion: olm.operatorframework.io/v1, kind: ClusterExtension, metadata: {name: widgets}, status: {conditions: [{type: Progressing, status: 'True', reason: Succeeded, message: desired state reached}]}}
    expect: quiet
