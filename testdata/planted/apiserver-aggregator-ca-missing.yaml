name: the front-proxy CA is gone, and the aggregated APIs with it
version: 4.18.0
objects:
  - kind: ConfigMap
    metadata: {namespace: kube-system, name: extension-apiserver-authentication}
    data:
      client-ca-file: &ca "-----BEGIN CERTIFICATE-----\nMIHFMHmgAwIBAgIBATAFBgMrZXAwDTELMAkGA1UEAwwCY2EwHhcNMjAwMTAxMDAw\nMDAwWhcNNDAwMTAxMDAwMDAwWjANMQswCQYDVQQDDAJjYTAqMAUGAytlcAMhAN1e\nmde7D8vSGnAoV3T8NrsR4+ARFnLdiZ88RKQ3eizgMAUGAytlcANBAIpjSp7Bc/hs\naKILqhEarhYOjthtRyj0ttiWMfnGqxJN4MTLR2qnHB0A9DxQOeis7m30fd0hzPba\nUoeXUP8ljAc=\n-----END CERTIFICATE-----\n"
  - {kind: APIService, metadata: {name: v1.route.openshift.io}, spec: {group: route.openshift.io, service: {namespace: openshift-apiserver, name: api}}, status: {conditions: [{type: Available, status: "False", lastTransitionTime: ago(40m), reason: FailedDiscoveryCheck, message: "failing or missing response from https://10.128.0.9:8443/apis/route.openshift.io/v1: bad status from https://10.128.0.9:8443/apis/route.openshift.io/v1: 401"}]}}
  - kind: ClusterOperator
    metadata: {name: openshift-apiserver}
    status:
      conditions:
        - type: Available
          status: "False"
          reason: Error
          lastTransitionTime: ago(35m)
          message: 'APIServicesAvailable: "route.openshift.io.v1" is not ready: an attempt failed with statusCode = 401, err = Unauthorized'
logs:
  - container: openshift-apiserver/apiserver-7d9c5b6f4-bbbbb/openshift-apiserver
    lines:
      - 'missing content for CA bundle "client-ca::kube-system::extension-apiserver-authentication::requestheader-client-ca-file"'
    repeat: 30
first: aggregator-ca
culprit: extension-apiserver-authentication
proof: requestheader-client-ca-file
explains: [operator-unavailable]
