name: a removed add-on's APIService breaks discovery and namespace deletion
version: 4.16.4
objects:
  - kind: APIService
    metadata: {name: v1.widgets.example.test}
    spec: {group: widgets.example.test, service: {namespace: widgets, name: api}}
    status: {conditions: [{type: Available, status: "False", reason: ServiceNotFound, lastTransitionTime: ago(3h), message: service/api in "widgets" is not present}]}
  - kind: Namespace
    metadata: {name: widgets, deletionTimestamp: ago(3h)}
    status:
      phase: Terminating
      conditions:
        - {type: NamespaceDeletionDiscoveryFailure, status: "True", lastTransitionTime: ago(3h), message: 'Discovery failed for some groups, 1 failing: unable to retrieve the complete list of server APIs: widgets.example.test/v1: stale GroupVersion discovery: widgets.example.test/v1'}
first: apiservice-unavailable
culprit: v1.widgets.example.test
proof: is not present
explains: [discovery-partial, namespace-stuck-terminating]
