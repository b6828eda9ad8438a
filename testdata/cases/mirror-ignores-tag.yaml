tests:
  - name: the source cannot be reached
    objects:
      - &mirrors {kind: ImageDigestMirrorSet, metadata: {name: apps}, spec: {imageDigestMirrors: [{source: quay.io/shop, mirrors: [mirror.lab/shop]}]}}
      - &pod
        kind: Pod
        metadata: {namespace: shop, name: web-0}
        spec: {containers: [{name: web, image: "quay.io/shop/web:1.4"}]}
        status: {phase: Pending, conditions: [{type: Ready, status: "False", lastTransitionTime: ago(1h)}]}
    events:
      - &failed {about: Pod/shop/web-0, reason: Failed, count: 9, message: 'Failed to pull image "quay.io/shop/web:1.4": dial tcp 3.5.1.9:443: i/o timeout'}
    expect: error
    cites: ["source: quay.io/shop"]
  - name: tags are mirrored too
    objects: [*mirrors, *pod, {apiVersion: config.openshift.io/v1, kind: ImageTagMirrorSet, metadata: {name: apps}, spec: {imageTagMirrors: [{source: quay.io}]}}]
    events: [*failed]
    expect: quiet
  - name: the source answers, and has no such tag
    objects: [*mirrors, *pod]
    events: [{about: Pod/shop/web-0, reason: Failed, count: 9, message: 'Failed to pull image "quay.io/shop/web:1.4": manifest unknown'}]
    expect: quiet
  - name: the mirror set forbids the source
    objects: [*mirrors, *pod]
    events: [{about: Pod/shop/web-0, reason: Failed, count: 9, message: 'Failed to pull image "quay.io/shop/web:1.4": registry quay.io/shop is blocked in /etc/containers/registries.conf'}]
    expect: error
