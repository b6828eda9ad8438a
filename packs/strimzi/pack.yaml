format: 1
name: strimzi
title: Strimzi
covers: >-
  Kafka resources that the operator rejects or cannot roll, brokers that cannot use their volumes, topics that are not
  applied, and failed connectors.
references:
  - strimzi/strimzi-kafka-operator operator-common/src/main/java/io/strimzi/operator/common/model/StatusUtils.java

products:
  - name: Strimzi
    groups: [kafka.strimzi.io, core.strimzi.io]
    component: The Strimzi project, or Streams for Apache Kafka

health:
  # A Warning is advice, such as of a deprecated field.
  - {kind: Kafka.kafka.strimzi.io, ignore_conditions: [Warning]}
  - {kind: KafkaNodePool.kafka.strimzi.io, ignore_conditions: [Warning]}
  - {kind: KafkaConnect.kafka.strimzi.io, ignore_conditions: [Warning]}
  - {kind: KafkaTopic.kafka.strimzi.io, ignore_conditions: [Warning]}
  - kind: Kafka.kafka.strimzi.io
    field: status.conditions[NotReady].reason
    progressing: [Creating]

edges:
  - {from: KafkaTopic.kafka.strimzi.io, field: 'metadata.labels[strimzi.io/cluster]', to: Kafka.kafka.strimzi.io, optional: true}
  - {from: KafkaUser.kafka.strimzi.io, field: 'metadata.labels[strimzi.io/cluster]', to: Kafka.kafka.strimzi.io, optional: true}
  - {from: KafkaConnector.kafka.strimzi.io, field: 'metadata.labels[strimzi.io/cluster]', to: KafkaConnect.kafka.strimzi.io}
  - {from: Kafka.kafka.strimzi.io, field: 'status.kafkaNodePools[].name', to: KafkaNodePool.kafka.strimzi.io, optional: true}
  - {from: Kafka.kafka.strimzi.io, field: 'spec.kafka.listeners[].configuration.brokerCertChainAndKey.secretName', to: Secret}

dependencies:
  - {from: KafkaConnect.kafka.strimzi.io, on: Kafka.kafka.strimzi.io}

noise:
  - messages: ['SocketServer .*Failed authentication with .*SSL handshake failed']
    containers: [kafka]
    because: Load balancers and scanners open a listener's port without speaking its protocol.
