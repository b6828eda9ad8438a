tests:
  - name: two platform pods, one registry
    objects:
      - kind: Pod
        metadata: {name: dns-default-x2k4q, namespace: openshift-dns}
        spec: {nodeName: worker-1}
        status:
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          containerStatuses:
            - name: main
              image: 'quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:a1'
              ready: false
              state:
                waiting:
                  reason: ErrImagePull
                  message: 'rpc error: code = Unknown desc = unable to retrieve auth token: invalid username/password: unauthorized: Please login'
      - kind: Pod
        metadata: {name: console-7d9f8b6c5d-x2k4q, namespace: openshift-console}
        spec: {nodeName: worker-1}
        status:
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          containerStatuses:
            - name: main
              image: 'quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:b2'
              ready: false
              state:
                waiting:
                  reason: ErrImagePull
                  message: 'rpc error: code = Unknown desc = unable to retrieve auth token: invalid username/password: unauthorized: Please login'
    expect: error
    subject: Registry quay.io
    findings: 1
    cites: [unable to retrieve auth token]
    says: [secret/pull-secret]
  - name: only an old event says why
    objects:
      - kind: Pod
        metadata: {name: web-7d9f8b6c5d-x2k4q, namespace: shop}
        spec: {nodeName: worker-1}
        status:
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          containerStatuses:
            - name: main
              image: 'registry.example.com/shop/web:v2'
              ready: false
              state: {waiting: {reason: ImagePullBackOff, message: 'Back-off pulling image "registry.example.com/shop/web:v2"'}}
    events:
      - about: Pod/shop/web-7d9f8b6c5d-x2k4q
        reason: Failed
        message: 'Failed to pull image "registry.example.com/shop/web:v2": reading manifest v2 in registry.example.com/shop/web: requested access to the resource is denied'
        count: 4
        from: 2h
        until: 110m
    expect: warning
    cites: [access to the resource is denied]
    says: [oc -n shop secrets link]
  - name: a connected cluster cannot get its catalog
    objects:
      - kind: Pod
        metadata: {name: redhat-operators-x2k4q, namespace: openshift-marketplace}
        spec: {nodeName: worker-1}
        status:
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          containerStatuses:
            - name: main
              image: 'registry.redhat.io/redhat/redhat-operator-index:v4.15'
              ready: false
              state:
                waiting:
                  reason: ErrImagePull
                  message: 'rpc error: code = Unknown desc = unable to retrieve auth token: invalid username/password: unauthorized: Please login'
    expect: warning
  - name: the pod runs now
    objects:
      - kind: Pod
        metadata: {name: web-7d9f8b6c5d-x2k4q, namespace: shop}
        status: {phase: Running, containerStatuses: [{name: main, ready: true, state: {running: {}}}]}
    events:
      - about: Pod/shop/web-7d9f8b6c5d-x2k4q
        reason: Failed
        message: 'Failed to pull image "registry.example.com/shop/web:v2": unable to retrieve auth token: invalid username/password: unauthorized: Please login'
        count: 4
    expect: quiet
  - name: it is the mirror that refuses
    objects:
      - kind: Pod
        metadata: {name: dns-default-x2k4q, namespace: openshift-dns}
        spec: {nodeName: worker-1}
        status:
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          containerStatuses:
            - name: main
              image: 'quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:a1'
              ready: false
              state:
                waiting:
                  reason: ErrImagePull
                  message: 'rpc error: code = Unknown desc = initializing source docker://quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:a1: (Mirrors also failed: [mirror.example.com:5000/ocp/release@sha256:a1: unable to retrieve auth token: invalid username/password: unauthorized: Please login]): quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:a1: pinging container registry quay.io: Get "https://quay.io/v2/": dial tcp 192.0.2.9:443: i/o timeout'
    expect: quiet
  - name: containerd's wording
    objects:
      - kind: Pod
        metadata: {name: web-0, namespace: shop}
        status:
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          containerStatuses:
            - name: main
              image: 'registry.example.com/shop/web:v2'
              ready: false
              state:
                waiting:
                  reason: ErrImagePull
                  message: 'failed to pull and unpack image "registry.example.com/shop/web:v2": failed to resolve reference: pull access denied, repository does not exist or may require authorization'
    expect: warning
    cites: [pull access denied]
  - name: the refusal has no body that can be read
    objects:
      - kind: Pod
        metadata: {name: web-0, namespace: shop}
        status:
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          containerStatuses:
            - name: main
              image: 'registry.example.com/shop/web:v2'
              ready: false
              state:
                waiting:
                  reason: ErrImagePull
                  message: 'initializing source docker://registry.example.com/shop/web:v2: reading manifest v2 in registry.example.com/shop/web: StatusCode: 403, ""'
    expect: warning
  - name: an image of another project
    objects:
      - kind: Pod
        metadata: {name: web-0, namespace: shop}
        status:
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          containerStatuses:
            - name: main
              image: 'image-registry.openshift-image-registry.svc:5000/tools/web:v2'
              ready: false
              state:
                waiting:
                  reason: ErrImagePull
                  message: 'initializing source docker://image-registry.openshift-image-registry.svc:5000/tools/web:v2: authentication required'
    expect: warning
    says: ['system:image-puller']
    never_says: [secrets link]
  - name: a catalog's account is not the user's to change
    objects:
      - kind: Pod
        metadata: {name: web-0, namespace: openshift-marketplace}
        status:
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          containerStatuses:
            - name: main
              image: 'registry.example.com/shop/web:v2'
              ready: false
              state:
                waiting:
                  reason: ErrImagePull
                  message: 'initializing source docker://registry.example.com/shop/web:v2: authentication required'
    expect: warning
    says: [secret/pull-secret]
