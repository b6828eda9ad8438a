tests:
  - name: two runs in a row
    objects:
      - kind: Job
        metadata: {namespace: shop, name: export-29000001, creationTimestamp: ago(20m)}
        status: &failed {failed: 1, conditions: [{type: Failed, status: "True", message: Job has reached the specified backoff limit, lastTransitionTime: ago(9m)}]}
      - {kind: Job, metadata: {namespace: shop, name: export-29000011, creationTimestamp: ago(10m), ownerReferences: &cron [{apiVersion: batch/v1, kind: CronJob, name: export}]}, status: *failed}
      - &second {kind: Job, metadata: {namespace: shop, name: export-29000006, creationTimestamp: ago(15m), ownerReferences: *cron}, status: *failed}
      - kind: Pod
        metadata: {namespace: shop, name: export-29000011-x2k4q, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: export-29000011}]}
        spec: {containers: [{name: export, env: [{name: DB_PASSWORD, valueFrom: {secretKeyRef: {name: login, key: password}}}]}]}
        status: {phase: Failed, containerStatuses: [{name: export, state: {terminated: {exitCode: 1}}}]}
    logs: [{container: shop/export-29000011-x2k4q/export, lines: ["ERROR 1045 (28000): Access denied for user 'export'"]}]
    expect: error
    says: [CronJob shop/export has failed its last 2 runs, Access denied, takes its credentials from Secret shop/login]
  - name: one run
    objects: [*second]
    expect: warning
    says: [has failed its last run]
  - name: a later run has succeeded
    objects: [*second, {kind: Job, metadata: {namespace: shop, name: export-29000011, creationTimestamp: ago(10m), ownerReferences: *cron}, status: {succeeded: 1}}]
    expect: quiet
  - name: a lone Job failed last week
    objects: [{kind: Job, metadata: {namespace: shop, name: import}, status: {conditions: [{type: Failed, status: "True", lastTransitionTime: ago(170h)}]}}]
    expect: recovered
