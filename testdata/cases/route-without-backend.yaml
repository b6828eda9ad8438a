tests:
  - name: its pods are down
    objects:
      - &route
        kind: Route
        metadata: {name: web, namespace: shop, creationTimestamp: ago(9h)}
        spec: {to: {kind: Service, name: web}}
        status: &admitted {ingress: [{routerName: default, conditions: [{type: Admitted, status: 'True'}]}]}
      - &service {kind: Service, metadata: {name: web, namespace: shop}, spec: {selector: {app: web}}}
      - &down
        kind: Pod
        metadata: {name: web-0, namespace: shop, labels: {app: web}}
        status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(1h)}]}
    files:
      ingress_controllers/default/router-a/haproxy.config: "backend be_http:shop:web\n  mode http\n"
    expect: warning
    cites: ['backend be_http:shop:web']
  - name: its pod has just restarted
    objects:
      - *route
      - *service
      - {kind: Pod, metadata: {name: web-0, namespace: shop, labels: {app: web}}, status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(2m)}]}}
    expect: info
  - name: its other Service serves
    objects:
      - {kind: Route, metadata: {name: web, namespace: shop}, spec: {to: {name: web}, alternateBackends: [{name: next, weight: 10}]}, status: *admitted}
      - *service
      - *down
      - &next {kind: Service, metadata: {name: next, namespace: shop}, spec: {selector: {app: next}}}
      - &up {kind: Pod, metadata: {name: next-0, namespace: shop, labels: {app: next}}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}}
    expect: quiet
  - name: its other Service gets no traffic
    objects:
      - {kind: Route, metadata: {name: web, namespace: shop, creationTimestamp: ago(9h)}, spec: {to: {name: web}, alternateBackends: [{name: next, weight: 0}]}, status: *admitted}
      - *service
      - *down
      - *next
      - *up
    expect: warning
  - name: its workload is idled
    objects:
      - *route
      - *service
      - {kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 0, template: {metadata: {labels: {app: web}}}}}
    empty: [Pod]
    expect: quiet
