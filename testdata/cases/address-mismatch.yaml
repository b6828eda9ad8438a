tests:
  - name: the name does not resolve
    objects:
      - &db {kind: Service, metadata: {namespace: shop, name: ledger}, spec: {ports: [{port: 5432}]}}
      - kind: Pod
        metadata: &api {namespace: shop, name: api}
        spec: {containers: [{name: api, env: [{name: DB_ADDR, value: "legder:5432"}]}]}
        status:
          phase: Running
          conditions: [{type: Ready, status: "False", lastTransitionTime: ago(20m)}]
          containerStatuses:
            - {name: api, ready: false, restartCount: 8, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m), message: "error: dial tcp: lookup legder on 172.30.0.10:53: no such host"}}}
    expect: error
    says: ["DB_ADDR of Pod shop/api calls Service shop/legder, which does not exist", Service shop/ledger exists]
    cites: ["legder:5432", no such host]
  - name: the Service has no such port
    objects:
      - *db
      - {kind: Pod, metadata: *api, spec: {containers: [{name: api, env: [{name: DB_HOST, value: ledger}, {name: DB_PORT, value: "5433"}]}]}, status: &ready {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: ago(2h)}]}}
    expect: warning
    says: ["calls port 5433 of Service shop/ledger, which has only 5432"]
  - name: an optional Service that was never deployed
    objects:
      - *db
      - {kind: Pod, metadata: *api, spec: {containers: [{name: api, env: [{name: DB, value: "ledger:5432"}, {name: TRACES, value: "collector:4317"}]}]}, status: *ready}
    expect: quiet
