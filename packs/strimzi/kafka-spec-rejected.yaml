format: 1
id: kafka-spec-rejected
title: The Strimzi operator rejects a resource's settings
severity: error
explanation: >-
  The operator does not reconcile a resource whose version, listeners, storage or node pools are invalid. Its pods may
  run on, but they take no changes and their certificates are not renewed. It often follows an operator update that
  dropped a Kafka version or ZooKeeper.
remedy: >-
  Correct what the message names with `oc -n {{ namespace }} edit {{ resource }}`. Do not get round it by removing a
  volume, broker or node pool that holds partitions.
risk: disruptive
references:
  - strimzi/strimzi-kafka-operator operator-common/src/main/java/io/strimzi/operator/common/model/StatusUtils.java
  - strimzi/strimzi-kafka-operator cluster-operator/src/main/java/io/strimzi/operator/cluster/model/KafkaVersion.java
  - strimzi/strimzi-kafka-operator CHANGELOG.md
  - https://github.com/strimzi/strimzi-kafka-operator/pull/1689

select:
  - objects:
      - Kafka.kafka.strimzi.io
      - KafkaConnect.kafka.strimzi.io
      - KafkaMirrorMaker2.kafka.strimzi.io
      - KafkaBridge.kafka.strimzi.io
      - KafkaUser.kafka.strimzi.io
    each: conditions
    when: item.type == 'NotReady' && item.status == 'True' && reason.matches('^Invalid|Unsupported|KafkaUpgrade|NoImage')
    evidence:
      - {field: item.message, label: the operator stops here}

finding:
  title: "{{ kind }} {{ namespace }}/{{ name }} is not reconciled: {{ gist(message) }}"
  breaks: object
  variants:
    - when: message.matches('(?i)zookeeper-based|only KRaft')
      remedy: >-
        Go back to an operator version that supports ZooKeeper, and migrate to KRaft there. Do not just mark the
        cluster as KRaft: its metadata is still in ZooKeeper.
      risk: disruptive
    - when: message.matches('(?i)unsupported .*version')
      remedy: >-
        Follow the Kafka upgrade procedure to a version that the message lists. Keep the metadata or protocol version
        as it is until the brokers have rolled, since raising it cannot be undone.
      risk: disruptive

tests:
  - name: the operator dropped the version
    objects:
      - apiVersion: kafka.strimzi.io/v1beta2
        kind: Kafka
        metadata: {namespace: kafka, name: bus}
        status: {conditions: [{type: NotReady, status: 'True', reason: UnsupportedKafkaVersionException, message: 'Unsupported Kafka.spec.kafka.version: 3.5.0. Supported versions are: [3.7.0, 3.8.0]'}]}
    expect: error
    says: [cannot be undone]
  - name: it is being created
    objects:
      - {apiVersion: kafka.strimzi.io/v1beta2, kind: Kafka, metadata: {namespace: kafka, name: bus}, status: {conditions: [{type: NotReady, status: 'True', reason: Creating, message: Kafka cluster is being deployed}]}}
    expect: quiet
