format: 1
id: knative-revision-failed
title: A Knative service's newest revision does not start
severity: error
role: symptom
explanation: >-
  Knative scales a revision that fails to start down to zero, so its pods and their logs are gone, and only its status
  says why. Traffic stays on an older revision, if there is one. Failed revisions that a newer one has replaced count
  as recovered.
remedy: >-
  Correct the service with `oc -n {{ namespace }} edit ksvc {{ service }}`, which makes a new revision. Its container
  must listen on the port in PORT, and become ready within the progress deadline.
risk: disruptive
references:
  - knative/serving pkg/apis/serving/v1/revision_lifecycle.go
  - knative/serving pkg/apis/serving/v1/configuration_lifecycle.go
  - https://github.com/knative/serving/issues/15976

select:
  - objects: Revision.serving.knative.dev
    let:
      ready: condition('Ready')
      service: object.metadata.labels['serving.knative.dev/configuration']
      newest: >-
        firstOf(get('Configuration.serving.knative.dev', namespace, service).status.latestCreatedRevisionName,
        get('Service.serving.knative.dev', namespace, service).status.latestCreatedRevisionName, name)
    when: ready.status == 'False'
    evidence:
      - {field: ready.message, label: why the revision failed}
      - {field: ready.reason, label: how it failed}

finding:
  title: "Revision {{ namespace }}/{{ name }} does not start: {{ gist(ready.message) ?? ready.reason }}"
  since: ready.lastTransitionTime
  grace: 3m
  breaks:
    - object
    - Configuration.serving.knative.dev {{ namespace }}/{{ service }}
    - Route.serving.knative.dev {{ namespace }}/{{ service }}
    - Service.serving.knative.dev {{ namespace }}/{{ service }}
  suspects: Deployment {{ namespace }}/{{ name }}-deployment
  quotes: ready.message
  variants:
    - when: newest != name
      state: recovered
    - when: ready.reason == 'ContainerMissing' && ready.message.contains('x509')
      role: cause
      refines: true
      title: Knative's controller does not trust the registry of revision {{ namespace }}/{{ name }}
      remedy: >-
        The controller resolves each tag itself, without the nodes' CAs. Give it the registry's CA under
        spec.controller-custom-certs of the KnativeServing, or name the image by its digest.
      risk: disruptive
    - when: ready.reason == 'ContainerMissing'
      role: cause
      refines: true
      remedy: >-
        The controller resolves each tag itself, without the nodes' mirrors or pull secret. Check the image's name,
        and link a pull secret to the revision's service account. For a mirrored image, name its digest, or list its
        registry under registries-skipping-tag-resolving.
      risk: disruptive

tests:
  - name: a private registry
    objects:
      - {apiVersion: serving.knative.dev/v1, kind: Configuration, metadata: {namespace: shop, name: web}, status: {latestCreatedRevisionName: web-00002}}
      - &failed
        apiVersion: serving.knative.dev/v1
        kind: Revision
        metadata: {namespace: shop, name: web-00002, labels: {serving.knative.dev/configuration: web}}
        status: {conditions: [{type: Ready, status: 'False', reason: ContainerMissing, lastTransitionTime: ago(1h), message: 'Unable to fetch image "registry.example.com/web:2": failed to resolve image to digest: x509: certificate signed by unknown authority'}]}
    expect: error
    says: [controller-custom-certs]
  - name: a newer revision has replaced it
    objects:
      - {apiVersion: serving.knative.dev/v1, kind: Service, metadata: {namespace: shop, name: web}, status: {latestCreatedRevisionName: web-00003}}
      - *failed
    expect: recovered
