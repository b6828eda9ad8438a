apiVersion: apiserver.openshift.io/v1
items:
- apiVersion: apiserver.openshift.io/v1
  kind: APIRequestCount
  metadata: {name: pods.v1}
  status: {requestCount: 900}
- apiVersion: apiserver.openshift.io/v1
  kind: APIRequestCount
  metadata: {name: flowschemas.v1beta2.flowcontrol.apiserver.k8s.io}
  status:
    removedInRelease: '1.29'
    requestCount: 12
    last24h:
    - requestCount: 12
      byNode:
      - byUser:
        - username: system:kube-controller-manager
          userAgent: kube-controller-manager/v1.28.9
          requestCount: 12
          byVerb:
          - {verb: watch}
kind: APIRequestCountList
