tests:
  - name: version 2, with a member
    objects:
      - apiVersion: maistra.io/v2
        kind: ServiceMeshControlPlane
        metadata: {namespace: istio-system, name: basic, creationTimestamp: ago(9d)}
        status:
          conditions:
            - {type: Installed, status: 'True', reason: InstallSuccessful}
            - {type: Reconciled, status: 'True', reason: InstallSuccessful}
            - {type: Ready, status: 'True', reason: ComponentsReady, message: All component deployments are Available}
          readiness: {components: {pending: [], ready: [istio-discovery, istio-ingress], unready: []}}
      - apiVersion: maistra.io/v1
        kind: ServiceMeshMemberRoll
        metadata: {namespace: istio-system, name: default, creationTimestamp: ago(9d)}
        status:
          conditions: [{type: Ready, status: 'True', reason: Configured, message: All namespaces have been configured successfully}]
          configuredMembers: [shop]
          memberStatuses: [{namespace: shop, conditions: [{type: Reconciled, status: 'True'}]}]
      - {kind: Pod, metadata: {namespace: shop, name: web-0}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}}
    logs:
      - {container: shop/web-0/istio-proxy, from: 5h, repeat: 10, lines: ['warning envoy config StreamAggregatedResources gRPC config stream to xds-grpc closed: 13, ']}
  - name: version 3, with a revision that nothing uses yet
    objects:
      - apiVersion: sailoperator.io/v1
        kind: IstioRevision
        metadata: {name: default, creationTimestamp: ago(2d)}
        status:
          state: Healthy
          conditions:
            - {type: Reconciled, status: 'True'}
            - {type: Ready, status: 'True'}
            - {type: InUse, status: 'False', reason: NotReferencedByAnything, message: Not referenced by any pod or namespace, lastTransitionTime: ago(2d)}
