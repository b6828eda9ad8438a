format: 1
id: extension-image-unavailable
title: OLM v1 cannot pull a catalog or a bundle
severity: error
role: symptom
explanation: >-
  catalogd and the operator controller pull images themselves, so no pod shows the error. A catalog that was never
  unpacked serves nothing. It is harmless for a default catalog on a disconnected cluster that has no extensions.
remedy: >-
  Check the image's name, and that the cluster's pull secret, trusted CAs and mirror sets cover it. An image that is
  named by tag needs an ImageTagMirrorSet. Set availabilityMode to Unavailable on a catalog that you do not need.
risk: disruptive
references:
  - operator-framework/operator-controller internal/catalogd/controllers/core
  - operator-framework/operator-controller internal/shared/util/image

select:
  - objects: [ClusterCatalog.olm.operatorframework.io, ClusterExtension.olm.operatorframework.io]
    each: conditions
    when: >-
      item.type == 'Progressing' && reason in ['Retrying', 'Blocked'] && object.spec.availabilityMode != 'Unavailable'
      && message.matches('source catalog content|error (creating image source|copying image|getting manifest|parsing
      image reference)')
    evidence:
      - {field: item.message, label: why the pull fails}

finding:
  title: "The image of {{ kind }} {{ name }} cannot be pulled: {{ gist(message) }}"
  grace: 10m
  breaks: object
  variants:
    - when: kind == 'ClusterCatalog' && size(objects('ClusterExtension.olm.operatorframework.io')) == 0
      severity: info
      notes: No ClusterExtension depends on it.
    - when: condition('Serving').status == 'True' || condition('Installed').status == 'True'
      severity: warning

tests:
  - name: an extension needs the catalog
    objects:
      - {apiVersion: olm.operatorframework.io/v1, kind: ClusterExtension, metadata: {name: widgets}}
      - &catalog
        apiVersion: olm.operatorframework.io/v1
        kind: ClusterCatalog
        metadata: {name: extras}
        spec: {availabilityMode: Available}
        status: {conditions: [{type: Progressing, status: 'True', reason: Retrying, lastTransitionTime: ago(1h), message: 'source catalog content: error creating image source: reading manifest v1 in registry.example.com/extras: manifest unknown'}]}
    expect: error
  - name: nothing needs it
    objects: [*catalog]
    expect: info
  - name: an extension needs a default catalog that is out of reach
    objects:
      - {apiVersion: olm.operatorframework.io/v1, kind: ClusterExtension, metadata: {name: widgets}}
      - apiVersion: olm.operatorframework.io/v1
        kind: ClusterCatalog
        metadata: {name: openshift-redhat-operators}
        status: {conditions: [{type: Progressing, status: 'True', reason: Retrying, lastTransitionTime: ago(1h), message: 'source catalog content: error creating image source: pinging container registry registry.redhat.io: no such host'}]}
    expect: error
  - name: it is unpacked
    objects:
      - {apiVersion: olm.operatorframework.io/v1, kind: ClusterCatalog, metadata: {name: extras}, status: {conditions: [{type: Progressing, status: 'True', reason: Succeeded, message: Successfully unpacked and stored content from resolved source}]}}
    expect: quiet
