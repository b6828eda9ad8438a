tests:
  - name: an extension from a deprecated channel, and a catalog that is switched off
    objects:
      - apiVersion: olm.operatorframework.io/v1
        kind: ClusterCatalog
        metadata: {name: openshift-redhat-operators, creationTimestamp: ago(9d)}
        spec: {availabilityMode: Available}
        status:
          conditions:
            - {type: Progressing, status: 'True', reason: Succeeded, message: Successfully unpacked and stored content from resolved source, lastTransitionTime: ago(9d)}
            - {type: Serving, status: 'True', reason: Available, message: Serving desired content from resolved source, lastTransitionTime: ago(9d)}
      - apiVersion: olm.operatorframework.io/v1
        kind: ClusterCatalog
        metadata: {name: openshift-community-operators, creationTimestamp: ago(9d)}
        spec: {availabilityMode: Unavailable}
        status: {conditions: [{type: Serving, status: 'False', reason: UserSpecifiedUnavailable, lastTransitionTime: ago(2d)}]}
      - apiVersion: olm.operatorframework.io/v1
        kind: ClusterExtension
        metadata: {name: widgets, creationTimestamp: ago(2d)}
        status:
          conditions:
            - {type: Deprecated, status: 'True', reason: Deprecated, message: channel alpha is not supported any more, lastTransitionTime: ago(2d)}
            - {type: Installed, status: 'True', reason: Succeeded, lastTransitionTime: ago(2d)}
            - {type: Progressing, status: 'True', reason: Succeeded, message: desired state reached, lastTransitionTime: ago(2d)}
  - name: a disconnected cluster with a default catalog that nothing uses
    objects:
      - apiVersion: olm.operatorframework.io/v1
        kind: ClusterCatalog
        metadata: {name: openshift-certified-operators, creationTimestamp: ago(9d)}
        spec: {availabilityMode: Available, source: {type: Image, image: {ref: 'registry.redhat.io/redhat/certified-operator-index:v4.18'}}}
        status:
          conditions:
            - type: Progressing
              status: 'True'
              reason: Retrying
              lastTransitionTime: ago(9d)
              message: >-
                source catalog content: error creating image source: pinging container registry registry.redhat.io: Get
                "https://registry.redhat.io/v2/": dial tcp: lookup registry.redhat.io on 172.30.0.10:53: no such host
