tests:
  - name: the mirror is incomplete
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
                  message: 'rpc error: code = Unknown desc = initializing source docker://quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:a1: (Mirrors also failed: [mirror.example.com:5000/ocp/release@sha256:a1: manifest unknown]): quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:a1: pinging container registry quay.io: Get "https://quay.io/v2/": dial tcp 192.0.2.9:443: i/o timeout'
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
                  message: 'rpc error: code = Unknown desc = initializing source docker://quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:b2: (Mirrors also failed: [mirror.example.com:5000/ocp/release@sha256:b2: manifest unknown]): quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:b2: pinging container registry quay.io: Get "https://quay.io/v2/": dial tcp 192.0.2.9:443: i/o timeout'
    expect: error
    subject: 'Registry mirror.example.com:5000'
    findings: 1
    cites: [manifest unknown]
    says: ['2 images', oc-mirror]
  - name: the bootstrap host does not trust it
    logs:
      - journal: release-image
        node: bootstrap
        lines:
          - 'Error: initializing source docker://quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:a1: (Mirrors also failed: [mirror.example.com:5000/ocp/release@sha256:a1: pinging container registry mirror.example.com:5000: Get "https://mirror.example.com:5000/v2/": x509: certificate signed by unknown authority]): quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:a1: pinging container registry quay.io: Get "https://quay.io/v2/": dial tcp 192.0.2.9:443: i/o timeout'
        repeat: 20
    expect: error
    cites: [unknown authority]
    says: [additionalTrustedCA]
  - name: two mirrors fail, on two lines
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
                  message: "rpc error: code = Unknown desc = initializing source docker://quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:a1: (Mirrors also failed: [mirror.example.com:5000/ocp/release@sha256:a1: manifest unknown]\n[spare.example.com/ocp@sha256:a1: manifest unknown]): quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:a1: pinging container registry quay.io: Get \"https://quay.io/v2/\": dial tcp 192.0.2.9:443: i/o timeout"
    expect: error
    findings: 1
    says: ['mirror.example.com:5000']
  - name: no mirror was tried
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
                  message: 'rpc error: code = Unknown desc = reading manifest v2 in registry.example.com/shop/web: manifest unknown'
    expect: quiet
  - name: a mirror gets no pull secret of a project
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
                  message: 'initializing source docker://registry.example.com/shop/web:v2: (Mirrors also failed: [mirror.example.com/shop/web:v2: authentication required]): registry.example.com/shop/web:v2: pinging container registry registry.example.com: i/o timeout'
    expect: warning
    says: [secret/pull-secret]
    never_says: [secrets link]
