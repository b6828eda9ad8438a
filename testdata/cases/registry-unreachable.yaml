tests:
  - name: its name does not resolve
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
                  message: 'rpc error: code = Unknown desc = pinging container registry quay.io: Get "https://quay.io/v2/": dial tcp: lookup quay.io on 192.0.2.53:53: no such host'
    expect: error
    subject: Registry quay.io
    cites: [no such host]
  - name: a tag is not covered by the mirror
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
              state:
                waiting:
                  reason: ErrImagePull
                  message: 'rpc error: code = Unknown desc = pinging container registry registry.example.com: Get "https://registry.example.com/v2/": dial tcp 192.0.2.9:443: i/o timeout'
    expect: warning
    says: [ImageTagMirrorSet]
  - name: a rate limit
    objects:
      - kind: Pod
        metadata: {name: web-7d9f8b6c5d-x2k4q, namespace: shop}
        spec: {nodeName: worker-1}
        status:
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          containerStatuses:
            - name: main
              image: 'nginx:1'
              ready: false
              state:
                waiting:
                  reason: ErrImagePull
                  message: 'rpc error: code = Unknown desc = reading manifest 1 in docker.io/library/nginx: toomanyrequests: You have reached your pull rate limit'
    expect: warning
    subject: Registry docker.io
  - name: the old wording, pasted
    paste: 'error pinging docker registry registry.example.com: Get https://registry.example.com/v2/: x509: certificate signed by unknown authority'
    expect: error
    subject: Registry registry.example.com
  - name: a short outage
    objects:
      - kind: Pod
        metadata: {name: dns-default-x2k4q, namespace: openshift-dns}
        spec: {nodeName: worker-1}
        status:
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(1m)}]
          containerStatuses:
            - name: main
              image: 'quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:a1'
              ready: false
              state:
                waiting:
                  reason: ErrImagePull
                  message: 'rpc error: code = Unknown desc = pinging container registry quay.io: Get "https://quay.io/v2/": dial tcp 192.0.2.9:443: i/o timeout'
    expect: info
  - name: default catalogs without the internet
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
                  message: 'rpc error: code = Unknown desc = pinging container registry registry.redhat.io: Get "https://registry.redhat.io/v2/": dial tcp 192.0.2.9:443: i/o timeout'
    expect: quiet
  - name: the sandbox's own image
    paste: |
      Warning  FailedCreatePodSandBox  4m (x76 over 64m)  kubelet  Failed to create pod sandbox: failed pulling image "registry.example.com/pause:3.9": dial tcp 192.0.2.9:443: i/o timeout
    expect: error
    says: [registry.example.com]
  - name: the registry does not speak TLS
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
                  message: 'pinging container registry registry.example.com: Get "https://registry.example.com/v2/": http: server gave HTTP response to HTTPS client'
    expect: warning
    says: [over TLS]
    never_says: [additionalTrustedCA]
  - name: the registry fails within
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
                  message: 'initializing source docker://registry.example.com/shop/web:v2: received unexpected HTTP status: 500 Internal Server Error'
    expect: warning
    cites: [500 Internal Server Error]
