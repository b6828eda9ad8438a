tests:
  - name: a registry with unmanaged storage
    objects:
      - apiVersion: quay.redhat.com/v1
        kind: QuayRegistry
        metadata: {namespace: quay, name: registry, creationTimestamp: ago(9d)}
        spec: {configBundleSecret: config}
        status:
          conditions:
            - {type: ComponentObjectStorageReady, status: 'True', reason: ComponentNotManaged, message: Object storage not managed by the operator}
            - {type: ComponentQuayReady, status: 'True', reason: ComponentReady, message: Quay component healthy}
            - {type: Available, status: 'True', reason: HealthChecksPassing}
            - {type: ComponentsCreated, status: 'True', reason: ComponentsCreationSuccess}
            - {type: RolloutBlocked, status: 'False', reason: ComponentsCreationSuccess}
      - {kind: Pod, metadata: {namespace: quay, name: registry-quay-app-0}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}}
    logs:
      - {container: quay/registry-quay-app-0/quay-app, from: 1h, lines: ['| Database               | -     | 🟢     |']}
      - {container: quay/registry-quay-app-0/quay-app, repeat: 30, lines: ['nginx stdout | 10.128.2.2 (-) - - "GET /v2/ HTTP/1.1" 401 4 "-" "cri-o/1.31"']}
