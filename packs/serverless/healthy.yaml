tests:
  - name: a service has scaled to zero, and its first revision had failed
    objects:
      - apiVersion: operator.knative.dev/v1beta1
        kind: KnativeServing
        metadata: {namespace: knative-serving, name: knative-serving, creationTimestamp: ago(9d)}
        status: {conditions: [{type: DependenciesInstalled, status: 'True'}, {type: DeploymentsAvailable, status: 'True'}, {type: InstallSucceeded, status: 'True'}, {type: Ready, status: 'True'}]}
      - apiVersion: serving.knative.dev/v1
        kind: Service
        metadata: {namespace: shop, name: web, creationTimestamp: ago(9d)}
        status: {latestCreatedRevisionName: web-00002, conditions: [{type: ConfigurationsReady, status: 'True'}, {type: RoutesReady, status: 'True'}, {type: Ready, status: 'True'}]}
      - apiVersion: serving.knative.dev/v1
        kind: Revision
        metadata: {namespace: shop, name: web-00002, creationTimestamp: ago(2d), labels: {serving.knative.dev/configuration: web}}
        status:
          actualReplicas: 0
          conditions:
            - &idle {type: Active, status: 'False', severity: Info, reason: NoTraffic, message: The target is not receiving traffic., lastTransitionTime: ago(3h)}
            - {type: ContainerHealthy, status: 'True'}
            - {type: Ready, status: 'True'}
      - apiVersion: serving.knative.dev/v1
        kind: Revision
        metadata: {namespace: shop, name: web-00001, creationTimestamp: ago(3d), labels: {serving.knative.dev/routingState: reserve, serving.knative.dev/configuration: web}}
        status: {conditions: [{type: Ready, status: 'False', reason: ExitCode1, message: 'Container failed with: PORT is not a number', lastTransitionTime: ago(3d)}]}
      - apiVersion: autoscaling.internal.knative.dev/v1alpha1
        kind: PodAutoscaler
        metadata: {namespace: shop, name: web-00002, creationTimestamp: ago(2d)}
        status: {conditions: [*idle, {type: Ready, status: 'False', reason: NoTraffic, message: The target is not receiving traffic., lastTransitionTime: ago(3h)}]}
      - apiVersion: networking.internal.knative.dev/v1alpha1
        kind: ServerlessService
        metadata: {namespace: shop, name: web-00002, creationTimestamp: ago(2d)}
        spec: {mode: Proxy}
        status: {conditions: [{type: Ready, status: Unknown, reason: NoHealthyBackends, message: K8s Service web-00002 is not ready, lastTransitionTime: ago(3h)}]}
      - {kind: Deployment, metadata: {namespace: shop, name: web-00002-deployment, creationTimestamp: ago(2d)}, spec: {replicas: 0}}
