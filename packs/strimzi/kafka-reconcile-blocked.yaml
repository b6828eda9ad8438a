format: 1
id: kafka-reconcile-blocked
title: The Strimzi operator waits for a pod, or dares not roll one
severity: error
role: symptom
explanation: >-
  The operator gives up each reconciliation when something that it made does not become ready in time, or when
  restarting a broker would take a partition below its minimum of in-sync replicas. Updates and certificate renewals
  stop there.
remedy: See why it is not ready with `oc -n {{ namespace }} describe pod {{ pod }}`, and read its log.
risk: read-only
references:
  - strimzi/strimzi-kafka-operator cluster-operator/src/main/java/io/strimzi/operator/cluster/operator/resource/KafkaRoller.java
  - https://github.com/strimzi/strimzi-kafka-operator/issues/3703

select:
  - objects: [Kafka.kafka.strimzi.io, KafkaConnect.kafka.strimzi.io, KafkaMirrorMaker2.kafka.strimzi.io]
    each: conditions
    let:
      named: message.extract(r'(?:resource|[Pp]od) ([a-z0-9]+-[a-z0-9.-]*[a-z0-9])')
      pod: >-
        firstOf(objects('Pod', namespace).filter(it, it.metadata.labels['strimzi.io/cluster'] == name &&
        it.metadata.name.startsWith(named) && it.condition('Ready').status != 'True')[0].metadata.name, named)
    when: item.type == 'NotReady' && item.status == 'True' && reason.matches('^Timeout|Problem$')
    evidence:
      - {field: item.message, label: the reconciliation stops here}

finding:
  title: "{{ kind }} {{ namespace }}/{{ name }} waits for {{ named ?? pod ?? 'one of its pods' }}"
  breaks: object
  suspects:
    - Pod {{ namespace }}/{{ pod }}
    - Deployment {{ namespace }}/{{ named }}
    - Service {{ namespace }}/{{ named }}
  variants:
    - when: message.matches('cannot be (updated|rolled) right now|not rollable')
      title: Broker {{ named }} cannot be rolled without taking partitions offline
      remedy: >-
        Look for brokers that are out of sync, and for topics whose min.insync.replicas equals their replication
        factor. The operator's log names them. Do not restart the broker by hand until then.
      risk: disruptive
    - when: message.matches('waiting for (Service|Route|Ingress)')
      remedy: A listener has no external address. See why with `oc -n {{ namespace }} describe service {{ named }}`.
      risk: disruptive

tests:
  - name: a broker does not start
    objects:
      - {kind: Pod, metadata: {namespace: kafka, name: bus-kafka-1, labels: {strimzi.io/cluster: bus}}}
      - apiVersion: kafka.strimzi.io/v1beta2
        kind: Kafka
        metadata: {namespace: kafka, name: bus}
        status: {conditions: [{type: NotReady, status: 'True', reason: TimeoutException, message: Exceeded timeout of 300000ms while waiting for Pods resource bus-kafka-1 in namespace kafka to be ready}]}
    expect: error
    says: [describe pod bus-kafka-1]
  - name: it is ready
    objects:
      - {apiVersion: kafka.strimzi.io/v1beta2, kind: Kafka, metadata: {namespace: kafka, name: bus}, status: {conditions: [{type: Ready, status: 'True'}]}}
    expect: quiet
