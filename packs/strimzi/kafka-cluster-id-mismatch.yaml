format: 1
id: kafka-cluster-id-mismatch
title: A Kafka node's volume belongs to another cluster ID
severity: error
explanation: >-
  The Kafka resource was made anew over kept volumes, or ZooKeeper lost its data, so the cluster has a new ID. A node
  refuses to start on data that carries the old one.
remedy: >-
  Keep the volumes and their meta.properties. First recreate any missing KafkaUser, and give each KafkaTopic its old
  settings: once the cluster is up, the operators delete the users that have no resource, and apply the topics'
  retention. With KRaft, then pause the Kafka with the annotation strimzi.io/pause-reconciliation, set its
  status.clusterId to the ID on the volumes, and unpause it. With ZooKeeper, restore ZooKeeper's own volumes: without
  its metadata, the brokers would discard their topics.
risk: disruptive
references:
  - strimzi/strimzi-kafka-operator documentation/modules/managing/proc-cluster-recovery-volume.adoc
  - https://github.com/strimzi/strimzi-kafka-operator/issues/3537
  - https://github.com/strimzi/strimzi-kafka-operator/issues/11516

select:
  - messages:
      - 'The Cluster ID \S+ doesn.t match stored clusterId.*'
      - 'Invalid cluster\.id in: \S+meta\.properties.*'
    channels: logs
    containers: kafka
    count: 1
    window: 15m
    let:
      kafka: object.metadata.labels['strimzi.io/cluster']
    evidence:
      - label: the node exits on this

finding:
  subject: Kafka {{ namespace }}/{{ kafka }}
  title: Kafka node {{ name ?? 'pod' }} cannot start, because its volume has another cluster ID
  breaks: [object, 'Kafka.kafka.strimzi.io {{ namespace }}/{{ kafka }}']
  variants:
    - when: object.condition('Ready').status == 'True'
      state: recovered

tests:
  - name: the Kafka was made anew
    objects:
      - {kind: Pod, metadata: {namespace: kafka, name: bus-kafka-0, labels: {strimzi.io/cluster: bus}}, status: {phase: Running, conditions: [{type: Ready, status: 'False'}]}}
    logs: &other
      - {container: kafka/bus-kafka-0/kafka, lines: ['java.lang.RuntimeException: Invalid cluster.id in: /var/lib/kafka/data-0/kafka-log0/meta.properties. Expected aaa, but read bbb']}
    expect: error
    subject: Kafka kafka/bus
  - name: the ID was restored
    objects:
      - {kind: Pod, metadata: {namespace: kafka, name: bus-kafka-0}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}}
    logs: *other
    expect: recovered
