format: 1
name: service-mesh
title: Service Mesh
covers: >-
  Control planes of versions 2 and 3 that are not reconciled, namespaces that cannot join, proxies without istiod,
  configuration that Envoy rejects, and the CNI plug-in.
references:
  - maistra/istio-operator pkg/apis/maistra
  - istio-ecosystem/sail-operator api/v1

products:
  - name: Service Mesh
    namespaces: [istio-system, istio-cni]
    groups: [maistra.io, sailoperator.io, networking.istio.io, security.istio.io, install.istio.io]
    component: The OpenShift Service Mesh project

health:
  # A revision that no workload uses yet is well.
  - kind: IstioRevision.sailoperator.io
    ignore_conditions: [InUse]
  - kind: IstioRevisionTag.sailoperator.io
    ignore_conditions: [InUse]
  - kind: IstioRevisionTag.sailoperator.io
    field: status.state
    healthy: [Healthy, NotReferencedByAnything]

edges:
  - {from: ServiceMeshMember.maistra.io, field: spec.controlPlaneRef.name, to: ServiceMeshControlPlane.maistra.io}
  - {from: Istio.sailoperator.io, field: status.activeRevisionName, to: IstioRevision.sailoperator.io, optional: true}

dependencies:
  - {from: ServiceMeshMemberRoll.maistra.io, on: ServiceMeshControlPlane.maistra.io}
  - {from: IstioRevision.sailoperator.io, on: IstioCNI.sailoperator.io}

noise:
  - messages: ['gRPC config stream (to \S+ )?closed: (0|13),?\s*(thread=\d+)?$']
    containers: [istio-proxy]
    because: istiod closes each proxy's stream about every half hour, to spread the load.
  - messages: ['ADS: .* terminated.*(Canceled|context canceled)']
    containers: [discovery]
    because: A proxy's stream ends with its pod.
