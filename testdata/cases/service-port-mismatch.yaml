tests:
  - name: the target port is not the container's
    objects:
      - &wrong {kind: Service, metadata: {namespace: shop, name: db}, spec: {selector: {app: db}, ports: [{port: 5432, targetPort: 5433}]}}
      - &db
        kind: Pod
        metadata: &labelled {namespace: shop, name: db-0, labels: {app: db}}
        spec: {containers: [{name: db, ports: [{name: sql, containerPort: 5432}]}]}
        status: &ready {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: ago(2h)}]}
      - &api
        kind: Pod
        metadata: {namespace: shop, name: api}
        status:
          phase: Running
          conditions: [{type: Ready, status: "False", lastTransitionTime: ago(20m)}]
          containerStatuses:
            - {name: api, ready: false, restartCount: 8, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, finishedAt: ago(2m), message: "error: dial tcp db:5432: connection refused"}}}
    expect: error
    says: ["sends traffic to port 5433, but Pod shop/db-0 listens on 5432"]
    cites: ["targetPort: 5433", "containerPort: 5432"]
  - name: its arguments show that it listens there after all
    objects:
      - *wrong
      - {kind: Pod, metadata: *labelled, spec: {containers: [{name: db, args: [--port=5433], ports: [{containerPort: 5432}]}]}, status: *ready}
      - *api
    expect: quiet
  - name: no port has the name
    objects: [{kind: Service, metadata: {namespace: shop, name: db}, spec: {selector: {app: db}, ports: [{port: 5432, targetPort: postgres}]}}, *db]
    expect: warning
    says: [the port named postgres]
  - name: the protocols differ
    objects: [{kind: Service, metadata: {namespace: shop, name: db}, spec: {selector: {app: db}, ports: [{port: 5432, targetPort: sql, protocol: UDP}]}}, *db, *api]
    expect: error
    says: [sends UDP to port sql]
  - name: only an unchecked list of ports disagrees
    objects: [{kind: Service, metadata: {namespace: shop, name: db}, spec: {selector: {app: db}, ports: [{port: 80, targetPort: 8080}]}}, *db]
    expect: info
  - name: a route asks for a port that the Service lacks
    objects:
      - &right {kind: Service, metadata: {namespace: shop, name: db}, spec: {selector: {app: db}, ports: [{name: sql, port: 15432, targetPort: 5432}]}}
      - {kind: Route, metadata: {namespace: shop, name: db}, spec: {to: {name: db}, port: {targetPort: https}}}
    expect: warning
    says: ["asks for port https, but Service shop/db has only sql"]
  - name: a route gives the pod's port
    objects: [*right, *db, {kind: Route, metadata: {namespace: shop, name: db}, spec: {to: {name: db}, port: {targetPort: 5432}}}]
    expect: quiet
  - name: only a row of its Endpoints shows the target
    paste: |
      NAME          TYPE        CLUSTER-IP    EXTERNAL-IP   PORT(S)   AGE
      service/web   ClusterIP   172.30.0.12   <none>        80/TCP    9d

      NAME            ENDPOINTS         AGE
      endpoints/web   10.128.0.9:8081   9d

      Name:          web
      Namespace:     shop
      StrategyType:  Recreate
      Pod Template:
        Containers:
         server:
          Port:       8080/TCP
          Readiness:  tcp-socket :8080 delay=0s timeout=1s period=10s #success=1 #failure=3
      Events:         <none>
    expect: warning
    says: [sends traffic to port 8081]
  - name: a description leaves out the names of ports
    paste: |
      Name:        web
      Namespace:   shop
      Selector:    app=web
      Type:        ClusterIP
      IP:          172.30.0.12
      Port:        http  80/TCP
      TargetPort:  http/TCP
      Events:      <none>

      Name:          web
      Namespace:     shop
      StrategyType:  Recreate
      Pod Template:
        Labels:  app=web
        Containers:
         server:
          Port:  8080/TCP
      Events:    <none>
    expect: quiet
