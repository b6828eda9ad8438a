format: 1
id: extension-bundle-refused
title: OLM v1 refuses an extension's bundle
severity: error
explanation: >-
  The bundle needs a feature that this OLM v1 lacks, holds an object that something else owns, or changes a CRD in a
  way that could lose stored data. Retrying does not help.
remedy: >-
  Choose a version that needs no dependencies, webhooks or single-namespace mode that this release lacks, or install
  the operator with a Subscription instead.
risk: disruptive
references:
  - operator-framework/operator-controller internal/operator-controller/rukpak
  - operator-framework/operator-controller internal/operator-controller/controllers

select:
  - objects: ClusterExtension.olm.operatorframework.io
    each: conditions
    when: >-
      item.type == 'Progressing' && message.matches('unsupported bundle|(is|are) (currently )?not supported|not
      support .*install mode|cannot be managed by|invalid ownership metadata|validating upgrade for CRD|upgrade
      safety')
    evidence:
      - {field: item.message, label: why the bundle is refused}

finding:
  title: "OLM refuses the bundle of ClusterExtension {{ name }}: {{ gist(message) }}"
  breaks: object
  variants:
    - when: message.matches('cannot be managed by|invalid ownership')
      remedy: >-
        Find who owns that object: often the same operator, installed by a Subscription or another extension. Keep one
        install. Do not delete a CRD to make room, since that deletes all its resources.
      risk: read-only
    - when: message.matches('upgrade for CRD|upgrade safety')
      remedy: >-
        Stay on the installed version, and ask the extension's author whether the change is safe for stored resources.
        Switch the preflight check off only on their word, and after a backup.
      risk: read-only

tests:
  - name: a Subscription installed it first
    objects:
      - apiVersion: olm.operatorframework.io/v1
        kind: ClusterExtension
        metadata: {name: widgets}
        status: {conditions: [{type: Progressing, status: 'True', reason: Retrying, message: "CustomResourceDefinition 'widgets.example.com' already exists in namespace '' and cannot be managed by operator-controller"}]}
    expect: error
    says: [Do not delete a CRD]
  - name: a deprecation
    objects:
      - {apiVersion: olm.operatorframework.io/v1, kind: ClusterExtension, metadata: {name: widgets}, status: {conditions: [{type: Deprecated, status: 'True', message: channel alpha is not supported}]}}
    expect: quiet
