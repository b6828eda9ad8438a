format: 1
id: extension-not-resolved
title: No bundle fits a ClusterExtension
severity: error
explanation: >-
  No serving catalog has a bundle of that package, channel and version, no update edge leads to it from the installed
  one, or two catalogs of equal priority both have it. An installed version keeps running.
remedy: >-
  Compare spec.source.catalog of `oc get clusterextension {{ name }} -o yaml` with what the catalogs in `oc get
  clustercatalogs` offer, and correct the package, channel or version.
risk: disruptive
references:
  - operator-framework/operator-controller internal/operator-controller/resolve/catalog.go

select:
  - objects: ClusterExtension.olm.operatorframework.io
    each: conditions
    let:
      down: >-
        objects('ClusterCatalog.olm.operatorframework.io').filter(it, it.condition('Serving').status != 'True' &&
        it.spec.availabilityMode != 'Unavailable')[0].metadata.name
    when: >-
      item.type == 'Progressing' && message.matches('no bundles found|no package .* found|in multiple catalogs|error
      walking catalogs')
    evidence:
      - {field: item.message, label: why nothing is chosen}

finding:
  title: "No bundle fits ClusterExtension {{ name }}: {{ gist(message) }}"
  grace: 5m
  breaks: object
  suspects: ClusterCatalog.olm.operatorframework.io {{ down }}
  variants:
    - when: down != ''
      role: symptom
    - when: condition('Installed').status == 'True'
      severity: warning
    - when: message.contains('multiple catalogs')
      remedy: Choose one catalog with spec.source.catalog.selector in `oc edit clusterextension {{ name }}`.
      risk: disruptive
    - when: message.contains('error upgrading from')
      remedy: >-
        Ask for a version that the catalog lists as a successor of the installed one, and update in steps, with `oc
        edit clusterextension {{ name }}`. Forcing another one skips the author's migrations.
      risk: disruptive

tests:
  - name: no edge leads there
    objects:
      - {apiVersion: olm.operatorframework.io/v1, kind: ClusterCatalog, metadata: {name: extras}, spec: {availabilityMode: Unavailable}}
      - apiVersion: olm.operatorframework.io/v1
        kind: ClusterExtension
        metadata: {name: widgets}
        status:
          conditions:
            - {type: Installed, status: 'True'}
            - {type: Progressing, status: 'True', reason: Retrying, lastTransitionTime: ago(1h), message: 'error upgrading from currently installed version "1.0.0": no bundles found for package "widgets" matching version "3.0.0"'}
    expect: warning
    says: [successor]
  - name: it is installed
    objects:
      - {apiVersion: olm.operatorframework.io/v1, kind: ClusterExtension, metadata: {name: widgets}, status: {conditions: [{type: Progressing, status: 'True', reason: Succeeded, message: desired state reached}]}}
    expect: quiet
