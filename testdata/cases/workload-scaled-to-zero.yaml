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
  - name: a plain listing hides the selector
    paste: |
      $ oc get all -n shop
      NAME        READY   STATUS             RESTARTS     AGE
      pod/web-0   0/1     CrashLoopBackOff   7 (2m ago)   40m

      NAME            TYPE        CLUSTER-IP    EXTERNAL-IP   PORT(S)    AGE
      service/cache   ClusterIP   172.30.0.12   <none>        6379/TCP   9d

      NAME                    READY   UP-TO-DATE   AVAILABLE   AGE
      deployment.apps/cache   0/0     0            0           9d
      $ oc logs web-0 -n shop
      error: dial tcp 172.30.0.12:6379: connect: connection refused
    expect: error
