tests:
  - name: one router still sends to a pod that is gone
    objects:
      - &route
        kind: Route
        metadata: {name: web, namespace: shop}
        spec: {to: {name: web}}
        status: {ingress: [{routerName: default, conditions: [{type: Admitted, status: 'True', lastTransitionTime: ago(9h)}]}]}
      - &service {kind: Service, metadata: {name: web, namespace: shop}, spec: {selector: {app: web}}}
      - &pod {kind: Pod, metadata: {name: web-1, namespace: shop, labels: {app: web}}, status: {phase: Running, podIP: 10.128.0.9, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(1h)}]}}
    files:
      ingress_controllers/default/router-a/haproxy.config: &old |
        backend be_http:shop:web
          server pod:web-0:web:http:10.128.0.7:8080 10.128.0.7:8080 weight 1
      ingress_controllers/default/router-b/haproxy.config: |
        backend be_http:shop:web
          server pod:web-1:web:http:10.128.0.9:8080 10.128.0.9:8080 weight 1
    expect: error
    findings: 1
    says: [delete pod router-a]
    cites: ['10.128.0.7:8080', 10.128.0.9]
  - name: the pod was replaced during the gather
    objects:
      - *route
      - *service
      - {kind: Pod, metadata: {name: web-1, namespace: shop, labels: {app: web}}, status: {phase: Running, podIP: 10.128.0.9, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(1m)}]}}
    files:
      ingress_controllers/default/router-a/haproxy.config: *old
    expect: quiet
  - name: the router changes servers without the file
    objects: [*route, *service, *pod]
    files:
      ingress_controllers/default/router-a/haproxy.config: |
        backend be_http:shop:web
          server pod:web-0:web:http:10.128.0.7:8080 10.128.0.7:8080 weight 1
          server-template _dynamic-pod- 1-5 172.4.0.4:8765 check disabled
    expect: quiet
  - name: an admitted route is missing
    objects:
      - *route
      - &controller {kind: IngressController, metadata: {name: default, namespace: openshift-ingress-operator}, spec: {replicas: 2}}
    files: &other
      ingress_controllers/default/router-a/haproxy.config: "backend be_secure:openshift-console:console\n"
    expect: error
  - name: the route may have left the shard
    objects:
      - *route
      - {kind: IngressController, metadata: {name: default, namespace: openshift-ingress-operator}, spec: {routeSelector: {matchLabels: {zone: inner}}}}
    files: *other
    expect: quiet
  - name: the copy was cut short
    objects: [*route, *controller]
    files:
      ingress_controllers/default/router-a/haproxy.config: "backend be_secure:openshift-console:console\n  mode ht"
    expect: quiet
