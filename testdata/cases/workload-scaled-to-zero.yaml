tests:
  - name: a caller crashes
    objects:
      - &service {kind: Service, metadata: {namespace: shop, name: db}, spec: {selector: {app: db}}}
      - &db {kind: StatefulSet, metadata: {namespace: shop, name: db}, spec: &none {replicas: 0, template: {metadata: {labels: {app: db}}}}}
      - &api
        kind: Pod
        metadata: {namespace: shop, name: api}
        status:
          phase: Running
          conditions: [{type: Ready, status: "False", lastTransitionTime: ago(20m)}]
          containerStatuses:
            - {name: api, ready: false, restartCount: 8, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m), message: "error: dial tcp db:5432: connection refused"}}}
    expect: error
    cites: ["replicas: 0", connection refused]
    says: [oc -n shop scale --replicas=1 statefulset/db]
  - name: a ready workload is set up to call it
    objects:
      - *service
      - *db
      - {kind: Pod, metadata: {namespace: shop, name: api}, spec: {containers: [{name: api, env: [{name: DB_ADDR, value: "db:5432"}]}]}, status: {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: ago(2h)}]}}
    expect: warning
  - name: nothing calls it
    objects: [*service, *db]
    expect: quiet
  - name: it is idled
    objects:
      - *service
      - *api
      - {kind: StatefulSet, metadata: {namespace: shop, name: db, annotations: {idling.alpha.openshift.io/previous-scale: "1"}}, spec: *none}
    expect: quiet
