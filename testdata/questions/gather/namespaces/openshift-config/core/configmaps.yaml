apiVersion: v1
items:
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: admin-acks, namespace: openshift-config}
  data: {ack-4.15-kube-1.29-api-removals-in-4.16: 'true'}
kind: ConfigMapList
