format: 1
id: mesh-control-plane-rejected
title: The mesh operator cannot reconcile a control plane
severity: error
explanation: >-
  The control plane's settings are invalid, its version is not supported, or something that it needs is not installed.
  A new mesh gets no istiod, and an existing one takes no changes or members.
remedy: Correct what the message names in {{ kind }} {{ name }}. The operator then tries again.
risk: disruptive
references:
  - maistra/istio-operator pkg/apis/maistra/status
  - istio-ecosystem/sail-operator api/v1/istio_types.go
  - istio-ecosystem/sail-operator controllers/istiorevision

select:
  - objects:
      - ServiceMeshControlPlane.maistra.io
      - Istio.sailoperator.io
      - IstioRevision.sailoperator.io
      - IstioCNI.sailoperator.io
    each: conditions
    when: >-
      item.status == 'False' && !message.contains('object has been modified') && reason in ['ValidationError',
      'ErrMultipleSMCPs', 'DependencyMissingError', 'ReconcileError', 'InstallError', 'IstioCNINotFound',
      'ZTunnelNotFound', 'NameAlreadyExists']
    evidence:
      - {field: item.message, label: the operator stops here}

finding:
  title: "{{ kind }} {{ name }} cannot be reconciled: {{ gist(message) }}"
  grace: 5m
  breaks: object
  variants:
    - when: message.contains('webhook "')
      role: symptom
    - when: reason == 'DependencyMissingError'
      refines: true
      remedy: >-
        Install the operator that the message names, or switch that add-on off with `oc -n {{ namespace }} edit smcp
        {{ name }}`: spec.tracing.type None for Jaeger, spec.addons.kiali.enabled false for Kiali.
      risk: disruptive
    - when: reason == 'ErrMultipleSMCPs'
      remedy: >-
        A namespace can hold only one control plane. See which one serves the mesh with `oc -n {{ namespace }} get
        smcp`, and move the other to a namespace of its own.
      risk: disruptive
    - when: reason == 'IstioCNINotFound'
      remedy: Create the IstioCNI named default, with the same version and a namespace of its own.
      risk: disruptive
    - when: message.matches('end-of-life|(?i)(unsupported|invalid) version')
      remedy: Set spec.version of {{ kind }} {{ name }} to one that this operator supports, along the mesh's update path.
      risk: disruptive

tests:
  - name: Jaeger is not installed
    objects:
      - apiVersion: maistra.io/v2
        kind: ServiceMeshControlPlane
        metadata: {namespace: istio-system, name: basic}
        status: {conditions: [{type: Reconciled, status: 'False', reason: DependencyMissingError, lastTransitionTime: ago(1h), message: 'Dependency "Jaeger CRD" is missing: error: no matches for kind "Jaeger" in version "jaegertracing.io/v1"'}]}
    expect: error
    says: [spec.tracing.type]
  - name: no CNI
    objects:
      - {apiVersion: sailoperator.io/v1, kind: Istio, metadata: {name: default}, status: {conditions: [{type: DependenciesHealthy, status: 'False', reason: IstioCNINotFound, message: IstioCNI resource does not exist}]}}
    expect: error
  - name: an update waits for istiod
    objects:
      - {apiVersion: maistra.io/v2, kind: ServiceMeshControlPlane, metadata: {namespace: istio-system, name: basic}, status: {conditions: [{type: Reconciled, status: 'False', reason: PausingUpdate, message: Paused until istiod becomes ready}]}}
    expect: quiet
