tests:
  - name: the server admits only another workload
    objects:
      - {kind: NetworkPolicy, metadata: &policy {namespace: shop, name: db-only}, spec: {podSelector: {matchLabels: {app: db}}, ingress: [{from: [{podSelector: {matchLabels: {app: backup}}}]}]}}
      - &service {kind: Service, metadata: {namespace: shop, name: db}, spec: {selector: {app: db}, ports: [{port: 5432, targetPort: 5432}]}}
      - &db {kind: Pod, metadata: {namespace: shop, name: db-0, labels: {app: db}}, status: {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: ago(2h)}]}}
      - &api
        kind: Pod
        metadata: {namespace: shop, name: api}
        status:
          phase: Running
          conditions: [{type: Ready, status: "False", lastTransitionTime: ago(20m)}]
          containerStatuses:
            - {name: api, ready: false, restartCount: 8, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m), message: "error: dial tcp db:5432: i/o timeout"}}}
    expect: error
    says: [keeps Pod shop/api from reaching Service shop/db]
  - name: the namespace's own pods are admitted
    objects: [{kind: NetworkPolicy, metadata: *policy, spec: {podSelector: {}, ingress: [{from: [{podSelector: {}}], ports: [{port: 5432}]}]}}, *service, *db, *api]
    expect: quiet
  - name: only another port is open
    objects: [{kind: NetworkPolicy, metadata: *policy, spec: {podSelector: {}, ingress: [{ports: [{port: 8080}]}]}}, *service, *db, *api]
    expect: error
  - name: no egress is left for DNS
    objects:
      - {kind: NetworkPolicy, metadata: *policy, spec: {podSelector: {}, policyTypes: [Egress], egress: [{to: [{podSelector: {}}]}]}}
      - &blind
        kind: Pod
        metadata: {namespace: shop, name: api}
        status:
          phase: Running
          conditions: [{type: Ready, status: "False", lastTransitionTime: ago(20m)}]
          containerStatuses:
            - {name: api, ready: false, restartCount: 8, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m), message: "error: Temporary failure in name resolution"}}}
    expect: error
    says: [the name server]
