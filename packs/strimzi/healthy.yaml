tests:
  - name: a cluster with advice, a topic and a connector
    objects:
      - apiVersion: kafka.strimzi.io/v1beta2
        kind: Kafka
        metadata: {namespace: kafka, name: bus, creationTimestamp: ago(9d)}
        status:
          kafkaMetadataState: KRaft
          conditions:
            - {type: Warning, status: 'True', reason: KafkaMinInsyncReplicas, lastTransitionTime: ago(1d), message: min.insync.replicas option is not configured. It defaults to 1 which does not guarantee reliability and availability.}
            - {type: Ready, status: 'True', lastTransitionTime: ago(1d)}
      - apiVersion: kafka.strimzi.io/v1beta2
        kind: KafkaTopic
        metadata: {namespace: kafka, name: orders, labels: {strimzi.io/cluster: bus}}
        status: {conditions: [{type: Ready, status: 'True'}]}
      - apiVersion: kafka.strimzi.io/v1beta2
        kind: KafkaConnector
        metadata: {namespace: kafka, name: orders}
        status: {conditions: [{type: Ready, status: 'True'}], connectorStatus: {connector: {state: RUNNING}, tasks: [{id: 0, state: RUNNING}]}}
      - {kind: Pod, metadata: {namespace: kafka, name: bus-kafka-0, labels: {strimzi.io/cluster: bus}}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}}
    logs:
      - {container: kafka/bus-kafka-0/kafka, repeat: 30, lines: ['INFO [SocketServer listenerType=BROKER, nodeId=0] Failed authentication with /10.128.2.2 (SSL handshake failed) (org.apache.kafka.common.network.Selector)']}
