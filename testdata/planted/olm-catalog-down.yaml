name: a catalog's server is down, so a Subscription to it finds nothing
first: catalog-unreachable
culprit: partners
proof: TRANSIENT_FAILURE
explains: [resolution-failed, resource-unhealthy]
apart: [installplan-unapproved]
objects:
  - kind: CatalogSource
    metadata: {name: partners, namespace: openshift-marketplace, creationTimestamp: ago(20d)}
    spec: {sourceType: grpc, address: 'catalog.example.com:50051'}
    status: {connectionState: {lastObservedState: TRANSIENT_FAILURE, lastConnect: ago(50m)}}
  - kind: Subscription
    metadata: {name: gadgets, namespace: gadgets, creationTimestamp: ago(45m)}
    spec: {name: gadgets, channel: stable, source: shop, sourceNamespace: openshift-marketplace}
    status:
      conditions:
        - type: ResolutionFailed
          status: 'True'
          reason: ErrorPreventedResolution
          message: 'error using catalogsource openshift-marketplace/partners: error encountered while listing bundles: rpc error: code = DeadlineExceeded desc = context deadline exceeded'
  - kind: Subscription
    metadata: {name: widgets, namespace: widgets, creationTimestamp: ago(40m)}
    spec: {name: widgets, channel: stable, source: partners, sourceNamespace: openshift-marketplace}
    status:
      conditions:
        - type: ResolutionFailed
          status: 'True'
          reason: ConstraintsNotSatisfiable
          message: 'constraints not satisfiable: no operators found from catalog partners in namespace openshift-marketplace referenced by subscription widgets, subscription widgets exists'
  - kind: Subscription
    metadata: {name: gears, namespace: gears, creationTimestamp: ago(3h)}
    spec: {name: gears, installPlanApproval: Manual, source: shop, sourceNamespace: openshift-marketplace}
    status: {installPlanRef: {name: install-x7k2p}}
  - kind: InstallPlan
    metadata: {name: install-x7k2p, namespace: gears, creationTimestamp: ago(3h)}
    spec: {approval: Manual, approved: false}
    status: {phase: RequiresApproval}
