tests:
  - name: unavailable and degraded is one finding that cites the reason
    objects:
      - kind: ClusterOperator
        metadata: {name: image-registry}
        status:
          conditions:
            - {type: Available, status: "False", lastTransitionTime: ago(1h), message: "Available: The deployment does not have available replicas"}
            - {type: Degraded, status: "True", lastTransitionTime: ago(1h), message: "Degraded: access to the bucket is denied"}
    expect: error
    findings: 1
    says: [access to the bucket is denied]
  - name: a condition without a message
    objects:
      - {kind: ClusterOperator, metadata: {name: dns}, status: {conditions: [{type: Available, status: "False", lastTransitionTime: ago(1h)}]}}
    expect: error
    cites: ["False"]
  - name: a moment in a roll-out
    objects:
      - {kind: ClusterOperator, metadata: {name: dns}, status: {conditions: [{type: Available, status: "False", lastTransitionTime: ago(40s)}]}}
    expect: info
  - name: side conditions and missing statuses
    objects:
      - {kind: ClusterOperator, metadata: {name: insights}, status: {conditions: [{type: Available, status: "True"}, {type: SCAAvailable, status: "False"}]}}
      - {kind: ClusterOperator, metadata: {name: olm}}
    expect: quiet
  - name: must-gather's own summary
    paste: |
      clusteroperator/console is not available (RouteHealthAvailable: no route (yet)) because SyncDegraded: the theme is invalid
    expect: error
    says: [the theme is invalid]
  - name: as crc tells it
    paste: |
      DEBU dns operator not available, Reason: DNSUnavailable
    expect: error
    subject: ClusterOperator dns
  - name: must-gather's summary of an operator that is not degraded
    paste: |
      ClusterOperators:
        clusteroperator/console is not available (DeploymentAvailable: 0 replicas available for console deployment) because All is well
    expect: error
    says: ['0 replicas available']
    never_says: ['All is well']
