format: 1
id: knative-events-undeliverable
title: A Knative trigger or source has nowhere to deliver
severity: error
role: symptom
explanation: >-
  Its broker, subscriber or sink does not exist, or has no address because it is not ready. No events flow through it.
remedy: >-
  Compare its references with `oc -n {{ namespace }} get brokers,ksvc,services`. Each needs the right apiVersion, kind
  and name, and its target must be ready.
risk: read-only
references:
  - knative/eventing pkg/apis/eventing/v1/trigger_lifecycle.go
  - knative/eventing pkg/apis/sources/v1/ping_lifecycle.go

select:
  - objects:
      - Trigger.eventing.knative.dev
      - Subscription.messaging.knative.dev
      - PingSource.sources.knative.dev
      - ApiServerSource.sources.knative.dev
      - SinkBinding.sources.knative.dev
      - KafkaSource.sources.knative.dev
    each: conditions
    let:
      target: "item.type == 'BrokerReady' ? object.spec.broker : firstOf(object.spec.subscriber.ref.name, object.spec.sink.ref.name)"
    when: >-
      item.status == 'False' && item.type in ['BrokerReady', 'SubscriberResolved', 'SinkProvided',
      'ReferencesResolved', 'DeadLetterSinkResolved']
    evidence:
      - {field: item.message, label: why no events flow}
      - {field: item.reason, label: the reason}

finding:
  title: "{{ kind }} {{ namespace }}/{{ name }} delivers no events, because {{ target ?? 'its target' }} is missing or not ready"
  grace: 5m
  breaks: object
  suspects:
    - Broker.eventing.knative.dev {{ namespace }}/{{ target }}
    - Service.serving.knative.dev {{ namespace }}/{{ target }}
  variants:
    - when: item.type == 'DeadLetterSinkResolved'
      title: "{{ kind }} {{ namespace }}/{{ name }} is not ready, because its dead-letter sink has no address"

tests:
  - name: the broker does not exist
    objects:
      - apiVersion: eventing.knative.dev/v1
        kind: Trigger
        metadata: {namespace: shop, name: orders}
        spec: {broker: default}
        status: {conditions: [{type: BrokerReady, status: 'False', reason: BrokerDoesNotExist, lastTransitionTime: ago(1h), message: Broker "default" does not exist}]}
    expect: error
    says: [default is missing]
  - name: a source's sink does not
    objects:
      - {apiVersion: sources.knative.dev/v1, kind: PingSource, metadata: {namespace: shop, name: tick}, spec: {sink: {ref: {name: web}}}, status: {conditions: [{type: SinkProvided, status: 'False', reason: NotFound}]}}
    expect: error
  - name: it is resolved
    objects:
      - {apiVersion: eventing.knative.dev/v1, kind: Trigger, metadata: {namespace: shop, name: orders}, spec: {subscriber: {ref: {name: web}}}, status: {conditions: [{type: SubscriberResolved, status: 'True'}]}}
    expect: quiet
