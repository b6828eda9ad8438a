format: 1
name: serverless
title: Serverless
covers: >-
  Knative components that cannot be installed, revisions that do not start, routes that the ingress does not take up,
  and triggers and sources with nowhere to deliver.
references:
  - knative/serving pkg/apis/serving/v1
  - knative/eventing pkg/apis/eventing/v1

products:
  - name: Knative
    namespaces: [openshift-serverless, knative-serving, knative-serving-ingress, knative-eventing]
    groups: [operator.knative.dev, serving.knative.dev, eventing.knative.dev, sources.knative.dev, messaging.knative.dev, operator.serverless.openshift.io]
    component: The OpenShift Serverless project

health:
  # Scaling to zero is what these are for.
  - kind: Revision.serving.knative.dev
    ignore_conditions: [Active]
  # A revision that no route names is history, and may have failed long ago. A rule reports the newest.
  - kind: Revision.serving.knative.dev
    field: metadata.labels[serving.knative.dev/routingState]
    suspended: [reserve]
  - kind: PodAutoscaler.autoscaling.internal.knative.dev
    field: status.conditions[Active].reason
    suspended: [NoTraffic]
  - kind: ServerlessService.networking.internal.knative.dev
    field: spec.mode
    suspended: [Proxy]

edges:
  - {from: Configuration.serving.knative.dev, field: status.latestCreatedRevisionName, to: Revision.serving.knative.dev, optional: true}
  - {from: Trigger.eventing.knative.dev, field: spec.broker, to: Broker.eventing.knative.dev}
  - {from: Broker.eventing.knative.dev, field: spec.config.name, to: ConfigMap}
  - {from: DomainMapping.serving.knative.dev, field: spec.ref.name, to: Service.serving.knative.dev}

dependencies:
  - {from: Service.serving.knative.dev, on: KnativeServing.operator.knative.dev, anywhere: true}
  - {from: Broker.eventing.knative.dev, on: KnativeEventing.operator.knative.dev, anywhere: true}
  - {from: KnativeKafka.operator.serverless.openshift.io, on: KnativeEventing.operator.knative.dev}

noise:
  - messages: [the object has been modified]
    because: The controllers and the autoscaler update the same objects, and retry.
