format: 1
id: knative-ingress-not-ready
title: Knative's ingress does not take up a route
severity: error
role: symptom
explanation: >-
  A route is ready only once the ingress controller has programmed the gateway and probed the route through it. It
  waits for ever when no controller has its ingress class, the gateway is down, or a NetworkPolicy or mesh blocks the
  probe. It is harmless for the first minutes.
remedy: >-
  Look at the gateway and its controller with `oc -n knative-serving-ingress get pods`, or at the mesh's gateway if
  Istio is the ingress. Check that `oc -n {{ namespace }} get networkpolicy` lets in Knative's own namespaces.
risk: read-only
references:
  - knative/serving pkg/apis/serving/v1/route_lifecycle.go
  - knative/serving vendor/knative.dev/networking/pkg/apis/networking/v1alpha1/ingress_lifecycle.go

select:
  - objects: [Service.serving.knative.dev, Route.serving.knative.dev]
    each: conditions
    let:
      down: objects('Deployment', 'knative-serving-ingress').filter(it, it.status.readyReplicas == 0)[0].metadata.name
    when: >-
      item.type == 'Ready' && item.status != 'True' && age(item.lastTransitionTime) > duration('10m') && (reason in
      ['IngressNotConfigured', 'ReconcileIngressFailed'] || message.contains('Waiting for load balancer'))
    evidence:
      - {field: item.message, label: the route waits for the ingress}

finding:
  subject: Knative's ingress
  title: Knative's ingress does not take up the route of {{ namespace }}/{{ name }}
  breaks: [object, 'Ingress.networking.internal.knative.dev {{ namespace }}/{{ name }}']
  suspects:
    - Deployment knative-serving-ingress/{{ down }}
    - KnativeServing.operator.knative.dev knative-serving/knative-serving
  variants:
    - when: size(objects('Deployment', 'knative-serving-ingress')) == 0
      severity: warning

tests:
  - name: the gateway is down
    objects:
      - {kind: Deployment, metadata: {namespace: knative-serving-ingress, name: 3scale-kourier-gateway}, status: {readyReplicas: 0}}
      - {apiVersion: serving.knative.dev/v1, kind: Route, metadata: {namespace: shop, name: web}, status: {conditions: [{type: Ready, status: Unknown, reason: Uninitialized, lastTransitionTime: ago(1h), message: Waiting for load balancer to be ready}]}}
    expect: error
  - name: a new route
    objects:
      - {apiVersion: serving.knative.dev/v1, kind: Route, metadata: {namespace: shop, name: web}, status: {conditions: [{type: Ready, status: Unknown, reason: IngressNotConfigured, lastTransitionTime: ago(1m), message: Ingress has not yet been reconciled.}]}}
    expect: quiet
