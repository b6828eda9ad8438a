format: 1
id: build-failed
title: The newest build of a BuildConfig has failed, or cannot start
severity: warning
component: Build
explanation: >-
  No new image comes of it, so whatever deploys that image stays as it is. The reason says which step
  failed. Fetching the source and running the build are the application's own; pulling and pushing images
  may be the cluster's. A failure that a later build follows, a cancelled build, and one from over a week
  ago are harmless.
remedy: >-
  Read the end of `oc -n {{ namespace }} logs build/{{ name }}`, and correct the step that fails.
risk: read-only
references:
  - openshift/api build/v1/consts.go
  - openshift/api build/v1/types.go
reads: BuildConfig
select:
  - objects: Build
    let:
      config: object.status.config.name
      number: "object.metadata.annotations['openshift.io/build.number']"
      newest: "get('BuildConfig', namespace, config).status.lastVersion"
      ended: firstOf(object.status.completionTimestamp, object.metadata.creationTimestamp)
      failed: "object.status.phase in ['Failed', 'Error']"
      stuck: "object.status.phase in ['New', 'Pending'] && reason != '' && age(object.metadata.creationTimestamp) > duration('15m')"
    when: >-
      (failed || stuck) && (config == '' || (newest != null && number != '' ? int(number) >= newest
      : !objects('Build', namespace).exists(b, b.status.config.name == config
      && age(b.metadata.creationTimestamp) < age(object.metadata.creationTimestamp))))
    evidence:
      - {field: object.status.logSnippet, label: the end of its log}
      - {field: object.status.message, label: what failed}
      - {field: object.status.phase, label: it made no image}
finding:
  title: "Build {{ namespace }}/{{ name }} {{ failed ? 'has failed' : 'cannot start' }}: {{ firstOf(gist(message), reason, object.status.phase) }}"
  since: ended
  breaks: [object, 'Pod {{ namespace }}/{{ name }}-build']
  quotes: [message, object.status.logSnippet]
  variants:
    - when: failed && age(ended) > duration('168h')
      state: recovered
    - when: reason == 'PushImageToRegistryFailed'
      role: symptom
      suspects: operator image-registry
      remedy: >-
        Read the registry's answer in `oc -n {{ namespace }} logs build/{{ name }}`. Check that the registry is up and has
        room, and that the build's account or push secret may write to it.
      risk: read-only
    - when: reason in ['InvalidOutputReference', 'InvalidImageReference', 'MissingPushSecret']
      role: symptom
      suspects: operator image-registry
      remedy: >-
        Create the image stream or the Secret that `oc -n {{ namespace }} describe build {{ name }}` names. An output
        to an image stream also needs the internal registry.
      risk: disruptive
    - when: reason in ['PullBuilderImageFailed', 'FetchImageContentFailed']
      role: symptom
      suspects: image-pulls
      remedy: >-
        Check that the image that `oc -n {{ namespace }} describe build {{ name }}` starts from exists, and that the build's pull secret may read it.
      risk: read-only
    - when: reason == 'FetchSourceFailed'
      remedy: >-
        Check the repository's address and reference, the source secret, and the proxy and CA that builds use.
        `oc -n {{ namespace }} logs build/{{ name }}` has Git's own error.
      risk: read-only
    - when: reason in ['OutOfMemoryKilled', 'BuildPodEvicted']
      remedy: Raise the memory or the ephemeral storage in spec.resources of the BuildConfig, then start another build.
      risk: disruptive
    - when: reason in ['DockerBuildFailed', 'GenericBuildFailed', 'PostCommitHookFailed', 'FetchSourceFailed', 'InvalidContextDirectory', 'ManageDockerfileFailed']
      layer: applications

tests:
  - name: the push is refused
    objects:
      - &failed
        kind: Build
        metadata: {name: web-7, namespace: shop, creationTimestamp: ago(1h), annotations: {openshift.io/build.number: '7'}}
        status:
          config: {name: web}
          phase: Failed
          reason: PushImageToRegistryFailed
          message: Failed to push the image to the registry.
          completionTimestamp: ago(50m)
          logSnippet: 'error: build error: Failed to push image: received unexpected HTTP status: 500 Internal Server Error'
      - {kind: BuildConfig, metadata: {name: web, namespace: shop}, status: {lastVersion: 7}}
    expect: warning
    cites: [500 Internal Server Error]
    says: [oc -n shop logs build/web-7]
  - name: its output has nowhere to go
    objects:
      - {kind: Build, metadata: {name: web-1, namespace: shop, creationTimestamp: ago(1h)}, status: {config: {name: web}, phase: New, reason: InvalidOutputReference, message: Output image could not be resolved.}}
    expect: warning
    says: [cannot start]
  - name: its BuildConfig has built again
    objects:
      - *failed
      - {kind: BuildConfig, metadata: {name: web, namespace: shop}, status: {lastVersion: 8}}
    expect: quiet
  - name: a later build is all that tells
    objects:
      - *failed
      - {kind: Build, metadata: {name: web-8, namespace: shop, creationTimestamp: ago(30m)}, status: {config: {name: web}, phase: Complete}}
      - {kind: Build, metadata: {name: api-2, namespace: shop, creationTimestamp: ago(30m)}, status: {config: {name: api}, phase: Cancelled, reason: CancelledBuild}}
    expect: quiet
  - name: nobody has tried for a month
    objects:
      - {kind: Build, metadata: {name: web-1, namespace: shop, creationTimestamp: ago(720h)}, status: {phase: Failed, reason: DockerBuildFailed}}
    expect: recovered
