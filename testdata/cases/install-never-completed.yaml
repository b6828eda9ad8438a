tests:
  - name: long overdue
    objects:
      - kind: ClusterVersion
        metadata: {name: version}
        status:
          history: [{state: Partial, version: 4.14.3, startedTime: ago(2h)}]
          conditions: [{type: Progressing, status: "True", message: "Working towards 4.14.3: 700 of 860 done (81% complete)"}]
      - {kind: ClusterOperator, metadata: {name: console}}
      - {kind: ClusterOperator, metadata: {name: network}}
    expect: error
    says: [81%, network and console]
  - name: under way
    objects:
      - {kind: ClusterVersion, metadata: {name: version}, status: {history: [{state: Partial, version: 4.14.3, startedTime: ago(20m)}]}}
    expect: info
  - name: an update is no install
    version: 4.14.3
    updating_to: 4.14.9
    expect: quiet
  - name: the installer gave up
    paste: |
      time="2024-03-01T10:00:00Z" level=error msg="failed to initialize the cluster: timed out waiting for the condition"
    expect: error
  - name: the log ends while it waits
    paste: |
      DEBUG Still waiting for the cluster to initialize: Some cluster operators are still updating: console, ingress
    expect: warning
    cites: ["console, ingress"]
  - name: it waited, and completed
    paste: |
      DEBUG Still waiting for the cluster to initialize: Some cluster operators are still updating: console, ingress
      INFO Install complete!
    expect: quiet
  - name: the log ends before the API is up
    paste: |
      DEBUG Still waiting for the Kubernetes API: the server could not find the requested resource
    expect: warning
  - name: the API came up
    paste: |
      DEBUG Still waiting for the Kubernetes API: the server could not find the requested resource
      INFO API v1.31.1 up
    expect: quiet
  - name: early installers give up on the API in other words
    paste: |
      time="2019-07-01T10:00:00Z" level=fatal msg="waiting for Kubernetes API: context deadline exceeded"
    expect: error
  - name: an operator never settles
    paste: |
      time="2024-03-01T10:00:00Z" level=error msg="These cluster operators were not stable: [etcd, openshift-samples]"
    expect: error
    cites: ['etcd, openshift-samples']
  - name: the masters are never made
    paste: |
      time="2024-09-01T10:00:00Z" level=error msg="failed to create cluster: failed to provision control-plane machines within 15m0s"
    expect: error
