tests:
  - name: a workload is down
    objects:
      - {kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 1}, status: {replicas: 1, readyReplicas: 0}}
      - kind: Pod
        metadata:
          name: web-7d9f8b6c5d-x2k4q
          namespace: shop
          ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9f8b6c5d}]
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
    expect: error
    subject: 'Image registry.example.com/shop/web:v2'
    cites: [manifest unknown]
  - name: the reference is malformed
    objects:
      - kind: Pod
        metadata: {name: web-7d9f8b6c5d-x2k4q, namespace: shop}
        status:
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          containerStatuses:
            - name: main
              ready: false
              state:
                waiting:
                  reason: InvalidImageName
                  message: 'Failed to apply default image tag "Web:v2": couldn''t parse image reference "Web:v2": invalid reference format'
    expect: warning
  - name: pasted events
    paste: |
      Warning Failed 2m kubelet Failed to pull image "registry.example.com/shop/web:v2": rpc error: code = Unknown desc = Error reading manifest v2 in registry.example.com/shop/web: manifest unknown
      Normal BackOff 1m kubelet Back-off pulling image "registry.example.com/shop/web:v2"
    expect: error
    findings: 1
  - name: the mirror lacks it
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
    expect: quiet
  - name: the registry was blanked out
    paste: |
      Warning  Failed  1m  kubelet  Failed to pull image "<our registry>/shop/web:9": manifest unknown
    expect: error
  - name: the registry answers with a web page
    paste: |
      Warning  Failed  1m  kubelet  Failed to pull image "registry.example.com/shop/web:9": error parsing HTTP 404 response body: invalid character
    expect: error
  - name: the image has no variant for the node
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
                  message: 'failed to pull and unpack image "registry.example.com/shop/web:v2": no match for platform in manifest: not found'
    expect: warning
    says: [kubernetes.io/arch]
  - name: a short name could mean several registries
    objects:
      - kind: Pod
        metadata: {name: web-0, namespace: shop}
        status:
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          containerStatuses:
            - name: main
              image: 'web:v2'
              ready: false
              state:
                waiting:
                  reason: ImageInspectError
                  message: 'Failed to inspect image "": rpc error: code = Unknown desc = short name mode is enforcing, but image name web:v2 returns ambiguous list'
    expect: warning
    says: [not a usable reference, in full]
  - name: the second try as an artifact fails in another way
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
                  message: 'unable to pull image or OCI artifact: pull image err: initializing source docker://registry.example.com/shop/web:v2: manifest unknown; artifact err: get manifest: authentication required'
    expect: warning
    cites: [manifest unknown]
