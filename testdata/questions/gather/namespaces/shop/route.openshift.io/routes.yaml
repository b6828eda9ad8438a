apiVersion: route.openshift.io/v1
items:
- apiVersion: route.openshift.io/v1
  kind: Route
  metadata: {name: web, namespace: shop}
  spec:
    host: web.apps.example.com
    to: {name: web}
    port: {targetPort: http}
    tls: {termination: edge}
  status:
    ingress:
    - routerName: default
      conditions:
      - {type: Admitted, status: 'True'}
- apiVersion: route.openshift.io/v1
  kind: Route
  metadata: {name: admin, namespace: shop}
  spec:
    host: admin.apps.example.com
    to: {name: web}
    port: {targetPort: 80}
    tls: {termination: edge}
  status:
    ingress:
    - routerName: default
      conditions:
      - {type: Admitted, status: 'True'}
kind: RouteList
