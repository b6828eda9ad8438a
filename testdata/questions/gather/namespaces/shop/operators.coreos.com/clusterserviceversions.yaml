apiVersion: operators.coreos.com/v1alpha1
items:
- apiVersion: operators.coreos.com/v1alpha1
  kind: ClusterServiceVersion
  metadata:
    name: till.v1.2.0
    namespace: shop
    annotations: {operatorframework.io/properties: '{"properties":[{"type":"olm.maxOpenShiftVersion","value":"4.16"}]}'}
  status: {phase: Succeeded}
kind: ClusterServiceVersionList
