format: 1
id: kafka-topic-rejected
title: A KafkaTopic asks for what Kafka cannot do
severity: warning
explanation: >-
  Partitions cannot be removed, a replication factor cannot exceed the number of brokers, and only one resource can
  manage a topic. The topic stays as it was, or is not created.
remedy: >-
  Make the resource agree with the topic with `oc -n {{ namespace }} edit kafkatopic {{ name }}`. Do not delete it to
  start over: that deletes the topic and its messages.
risk: disruptive
references:
  - strimzi/strimzi-kafka-operator topic-operator/src/main/java/io/strimzi/operator/topic/BatchingTopicController.java

select:
  - objects: KafkaTopic.kafka.strimzi.io
    each: conditions
    when: >-
      item.type + item.status in ['ReadyFalse', 'NotReadyTrue'] && (reason + ' ' +
      message).matches('NotSupported|ResourceConflict|PartitionDecrease|ReplicationFactor|InvalidConfig|InvalidTopic|PolicyViolation')
    evidence:
      - {field: item.message, label: why it is not applied}

finding:
  title: "KafkaTopic {{ namespace }}/{{ name }} is not applied: {{ gist(message) }}"
  breaks: object

tests:
  - name: fewer partitions
    objects:
      - {apiVersion: kafka.strimzi.io/v1beta2, kind: KafkaTopic, metadata: {namespace: kafka, name: orders}, status: {conditions: [{type: Ready, status: 'False', reason: NotSupported, message: Decreasing partitions not supported}]}}
    expect: warning
  - name: the brokers are down
    objects:
      - {apiVersion: kafka.strimzi.io/v1beta2, kind: KafkaTopic, metadata: {namespace: kafka, name: orders}, status: {conditions: [{type: Ready, status: 'False', reason: KafkaError, message: 'TimeoutException: Timed out waiting for a node assignment.'}]}}
    expect: quiet
