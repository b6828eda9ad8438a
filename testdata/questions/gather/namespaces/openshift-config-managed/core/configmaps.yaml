apiVersion: v1
items:
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: admin-gates, namespace: openshift-config-managed}
  data: {ack-4.14-kube-1.28-api-removals-in-4.15: An old gate., ack-4.15-kube-1.29-api-removals-in-4.16: Kubernetes 1.29 removes several APIs.}
kind: ConfigMapList
