tests:
  - name: a worker logs nothing but failures
    objects:
      - &db
        kind: Pod
        metadata: {namespace: shop, name: db-0, labels: {app: db}}
        status: &ready {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: ago(2h)}], containerStatuses: [{name: db, ready: true, state: {running: {}}}]}
    logs: [&full {container: shop/db-0/db, repeat: 30, lines: &error ["FATAL: remaining connection slots are reserved for superusers"]}]
    expect: warning
    says: [keeps logging, connection slots]
  - name: a caller dies of the same
    objects:
      - *db
      - {kind: Service, metadata: {namespace: shop, name: db}, spec: {selector: {app: db}}}
      - kind: Pod
        metadata: {namespace: shop, name: api}
        status:
          phase: Running
          conditions: [{type: Ready, status: "False", lastTransitionTime: ago(20m)}]
          containerStatuses:
            - {name: api, ready: false, restartCount: 8, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m), message: "error: db:5432 said: remaining connection slots are reserved for superusers"}}}
    logs: [*full]
    expect: error
    cites: ["db:5432 said"]
  - name: it is a small part of a busy log
    objects: [*db]
    logs: [{container: shop/db-0/db, repeat: 30, lines: [GET /a 200, GET /b 200, GET /c 200, "ERROR open() favicon.ico failed"]}]
    expect: quiet
  - name: it stopped long ago
    objects: [*db]
    logs: [{container: shop/db-0/db, repeat: 30, from: 2h, until: 1h, lines: *error}]
    expect: quiet
  - name: a ready pod of the core platform
    objects: [{kind: Pod, metadata: {namespace: openshift-dns, name: db-0}, status: *ready}]
    logs: [{container: openshift-dns/db-0/db, repeat: 30, lines: *error}]
    expect: quiet
