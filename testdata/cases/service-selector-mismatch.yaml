tests:
  - name: a caller crashes
    objects:
      - &service {kind: Service, metadata: {namespace: shop, name: db}, spec: {selector: {app: db-v2}}}
      - &db {kind: Pod, metadata: {namespace: shop, name: db-0, labels: {app: db}}, status: &ready {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: ago(2h)}]}}
      - &api
        kind: Pod
        metadata: {namespace: shop, name: api}
        status:
          phase: Running
          conditions: [{type: Ready, status: "False", lastTransitionTime: ago(20m)}]
          containerStatuses:
            - {name: api, ready: false, restartCount: 8, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m), message: "error: dial tcp db:5432: connection refused"}}}
    expect: error
    says: ["selects app=db-v2, but the pods of Pod shop/db-0 have app=db"]
    cites: ["app: db-v2", connection refused]
  - name: nobody is known to call it
    objects: [*service, *db]
    expect: warning
  - name: the workload is gone
    objects: [*service, *api]
    expect: error
    says: [which no pod and no workload has]
  - name: a Service for a role that no pod has
    objects:
      - {kind: Service, metadata: {namespace: shop, name: db-replicas}, spec: {selector: {app: db, role: replica}}}
      - {kind: Service, metadata: {namespace: shop, name: db}, spec: {selector: {app: db}}}
      - *db
    expect: quiet
  - name: a left-over Service
    objects: [{kind: Service, metadata: {namespace: shop, name: search}, spec: {selector: {app: search}}}, *db]
    expect: quiet
  - name: only some pods were collected
    objects: [*service, *api]
    partial: [Pod]
    expect: quiet
  - name: tables show neither the selector nor the labels
    paste: |
      NAME                    READY   UP-TO-DATE   AVAILABLE   AGE
      deployment.apps/cache   1/1     1            1           9d

      NAME            TYPE        CLUSTER-IP    EXTERNAL-IP   PORT(S)    AGE
      service/cache   ClusterIP   172.30.0.12   <none>        6379/TCP   9d

      NAME              ENDPOINTS   AGE
      endpoints/cache   <none>      9d
    expect: warning
    says: [although Deployment cache is ready]
  - name: a workload that is down explains its empty endpoints
    paste: |
      NAME                    READY   UP-TO-DATE   AVAILABLE   AGE
      deployment.apps/cache   0/1     1            0           9d

      NAME            TYPE        CLUSTER-IP    EXTERNAL-IP   PORT(S)    AGE
      service/cache   ClusterIP   172.30.0.12   <none>        6379/TCP   9d

      NAME              ENDPOINTS   AGE
      endpoints/cache   <none>      9d
    expect: quiet
