tests:
  - name: a custom resource is Degraded
    objects:
      - apiVersion: example.com/v1
        kind: Ledger
        metadata: {name: main, namespace: shop, creationTimestamp: ago(9h)}
        status:
          conditions:
            - {type: Degraded, status: "True", reason: NoQuorum, message: two of three journals are full, lastTransitionTime: ago(1h)}
    expect: error
    subject: Ledger shop/main
    cites: [two of three journals are full, Degraded]
    says: ["Ledger shop/main is Degraded (NoQuorum): two of three journals are full", "`oc describe ledger.example.com main -n shop`"]
  - name: it failed a minute ago
    objects:
      - {apiVersion: example.com/v1, kind: Ledger, metadata: {name: main, namespace: shop, creationTimestamp: ago(1m)}, status: {phase: Failed}}
    expect: info
  - name: the cluster has lived with it for months
    objects:
      - apiVersion: example.com/v1
        kind: Ledger
        metadata: {name: main, namespace: shop}
        status: {conditions: [{type: Degraded, status: "True", lastTransitionTime: ago(2000h)}]}
    expect: warning
  - name: a part has failed
    objects:
      - apiVersion: example.com/v1
        kind: Ledger
        metadata: {name: main, namespace: shop}
        status: {phase: Ready, mirror: {state: Error, message: the peer refuses the token}}
    expect: warning
    says: [the peer refuses the token]
  - name: alike objects make one finding
    objects:
      - {apiVersion: example.com/v1, kind: Ledger, metadata: {name: a, namespace: shop}, status: {phase: Failed, message: ledger a cannot reach 10.0.0.1}}
      - {apiVersion: example.com/v1, kind: Ledger, metadata: {name: b, namespace: bank}, status: {phase: Failed, message: ledger b cannot reach 10.0.0.2}}
      - {apiVersion: example.com/v1, kind: Ledger, metadata: {name: c, namespace: shop}, status: {phase: Failed, message: the disk is full}}
    expect: error
    findings: 2
    says: [The same holds for Ledger shop/a.]
  - name: it is being set up
    objects:
      - apiVersion: example.com/v1
        kind: Ledger
        metadata: {name: main, namespace: shop}
        status: {conditions: [{type: Ready, status: "False", reason: Provisioning, lastTransitionTime: ago(12m)}]}
    expect: quiet
  - name: it has been pending for hours
    objects:
      - apiVersion: example.com/v1
        kind: Ledger
        metadata: {name: main, namespace: shop, generation: 1, creationTimestamp: ago(3h)}
        status: {phase: Pending, message: no vault has answered}
    expect: warning
    says: [no vault has answered]
  - name: an old object has just begun to update
    objects:
      - {apiVersion: example.com/v1, kind: Ledger, metadata: {name: main, namespace: shop, generation: 7, creationTimestamp: ago(90h)}, status: {phase: Updating}}
    expect: quiet
  - name: it is paused
    objects:
      - {apiVersion: example.com/v1, kind: Ledger, metadata: {name: main, namespace: shop}, spec: {paused: true}, status: {conditions: [{type: Ready, status: "False", lastTransitionTime: ago(9h)}]}}
    expect: quiet
  - name: a finalizer holds an object without a status
    objects:
      - {kind: ConfigMap, metadata: {name: plan, namespace: shop, deletionTimestamp: ago(2h), finalizers: [example.com/archive]}}
    expect: warning
    cites: [example.com/archive]
    says: [held by finalizer example.com/archive]
  - name: a deletion has just begun
    objects:
      - {kind: ConfigMap, metadata: {name: plan, namespace: shop, deletionTimestamp: ago(2m), finalizers: [example.com/archive]}}
    expect: quiet
  - name: its namespace is being deleted
    objects:
      - {kind: Namespace, metadata: {name: shop, deletionTimestamp: ago(2h)}}
      - {kind: ConfigMap, metadata: {name: plan, namespace: shop, deletionTimestamp: ago(2h), finalizers: [example.com/archive]}}
    expect: quiet
  - name: the latest run failed
    objects:
      - {apiVersion: example.com/v1, kind: Backup, metadata: {name: nightly-1, namespace: shop, creationTimestamp: ago(27h)}, status: {phase: Completed}}
      - {apiVersion: example.com/v1, kind: Backup, metadata: {name: nightly-2, namespace: shop, creationTimestamp: ago(3h)}, status: {phase: Failed, failureReason: the bucket is gone}}
    expect: warning
    says: [the bucket is gone]
  - name: a later run succeeded
    objects:
      - {apiVersion: example.com/v1, kind: Backup, metadata: {name: nightly-1, namespace: shop, creationTimestamp: ago(5h)}, status: {phase: Failed}}
      - {apiVersion: example.com/v1, kind: Backup, metadata: {name: nightly-2, namespace: shop, creationTimestamp: ago(3h)}, status: {phase: Completed}}
    expect: recovered
  - name: a run failed days ago
    objects:
      - {apiVersion: example.com/v1, kind: Backup, metadata: {name: trial, namespace: shop, creationTimestamp: ago(70h)}, status: {phase: Failed}}
    expect: info
  - name: a step of an install that then completed
    objects:
      - kind: ClusterVersion
        metadata: {name: version}
        status: {history: [{state: Completed, version: 4.18.1, startedTime: ago(3h), completionTime: ago(2h)}]}
      - {apiVersion: example.com/v1, kind: SchemaMigration, metadata: {name: flows, creationTimestamp: ago(150m)}, status: {conditions: [{type: Failed, status: "True"}]}}
    expect: recovered
  - name: a ClusterOperator answers for its own objects
    objects:
      - &operator
        kind: ClusterOperator
        metadata: {name: ledgers}
        status:
          conditions: [{type: Degraded, status: "False"}]
          relatedObjects: [{group: example.com, resource: ledgers, name: ""}]
      - apiVersion: example.com/v1
        kind: Ledger
        metadata: {name: main, namespace: shop, ownerReferences: [{apiVersion: example.com/v1, kind: Bank, name: default}]}
        status: {conditions: [{type: Degraded, status: "True", lastTransitionTime: ago(1h)}]}
    expect: quiet
  - name: but not for one that a user added
    objects:
      - *operator
      - apiVersion: example.com/v1
        kind: Ledger
        metadata: {name: extra, namespace: shop}
        status: {conditions: [{type: Degraded, status: "True", lastTransitionTime: ago(1h)}]}
    expect: error
  - name: a hostile name stays one word in the remedy
    objects:
      - {apiVersion: example.com/v1, kind: Ledger, metadata: {name: "a; reboot"}, status: {phase: Failed}}
    expect: error
    says: ["oc describe ledger.example.com 'a; reboot'`"]
  - name: pods are left to other checks
    objects:
      - {kind: Pod, metadata: {name: web, namespace: shop}, status: {phase: Failed}}
    expect: not-applicable
  - name: its controller has not seen a spec that is hours old
    objects:
      - apiVersion: example.com/v1
        kind: Ledger
        metadata:
          name: main
          generation: 5
          managedFields: [{manager: kubectl, time: ago(3h), fieldsV1: {"f:spec": {}}}]
        status: {phase: Ready, observedGeneration: 4}
    expect: warning
    says: [its controller has seen only 4]
  - name: the spec has just changed
    objects:
      - apiVersion: example.com/v1
        kind: Ledger
        metadata:
          name: main
          generation: 5
          managedFields:
            - {manager: helm, time: ago(3h), fieldsV1: {"f:spec": {}}}
            - {manager: kubectl, time: ago(1m), fieldsV1: {"f:spec": {}}}
        status: {phase: Ready, observedGeneration: 4}
    expect: quiet
  - name: its metadata was cut off
    paste: |
      apiVersion: example.com/v1
      kind: Ledger
      status:
        phase: Failed
        message: the journal is corrupt
    expect: error
    says: [the journal is corrupt, "`oc describe ledger.example.com`"]
  - name: its name stands beside its kind
    paste: |
      apiVersion: example.com/v1
      kind: Ledger
      name: main
      status: {phase: Failed}
    expect: error
    says: ["`oc describe ledger.example.com main`"]
  - name: an operator's configuration that the operator does not list
    objects:
      - kind: ClusterOperator
        metadata: {name: insights}
        status: {relatedObjects: [{group: '', resource: namespaces, name: openshift-insights}]}
      - apiVersion: operator.openshift.io/v1
        kind: InsightsOperator
        metadata: {name: cluster}
        status:
          gatherStatus:
            gatherers:
              - name: clusterconfig/support_secret
                conditions: [{type: DataGathered, status: 'False', reason: GatherError, lastTransitionTime: ago(2h)}]
    expect: quiet
