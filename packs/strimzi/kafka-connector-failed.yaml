format: 1
id: kafka-connector-failed
title: A Kafka connector or one of its tasks has failed
severity: error
explanation: >-
  Kafka Connect does not restart a failed task, so its data stops flowing while every pod stays ready. The reason is
  the last cause in the task's stack trace.
remedy: >-
  Correct what the trace names, and restart the task with `oc -n {{ namespace }} annotate kafkaconnector {{ name }}
  strimzi.io/restart-task={{ item.id ?? '0' }}`.
risk: disruptive
references:
  - strimzi/strimzi-kafka-operator api/src/main/java/io/strimzi/api/kafka/model/connector/KafkaConnectorStatus.java

select:
  - objects: KafkaConnector.kafka.strimzi.io
    each: '[object.status.connectorStatus.connector] + object.status.connectorStatus.tasks'
    let:
      why: firstOf(item.trace.extract(r'(?s).*Caused by:\s([^\n]+)'), item.trace.extract(r'[^\n]+'))
    when: item.state == 'FAILED'
    evidence:
      - {field: item.trace, label: why it failed}
      - {field: item.state, label: it is not restarted}

finding:
  title: "Connector {{ namespace }}/{{ name }} has failed: {{ gist(why) ?? 'it gives no trace' }}"
  breaks: object
  quotes: why
  variants:
    - when: "!has(item.id)"
      remedy: >-
        Correct what the trace names, and restart the connector with `oc -n {{ namespace }} annotate kafkaconnector
        {{ name }} strimzi.io/restart=true`.
      risk: disruptive

tests:
  - name: the database refuses
    objects:
      - apiVersion: kafka.strimzi.io/v1beta2
        kind: KafkaConnector
        metadata: {namespace: kafka, name: orders}
        status:
          connectorStatus:
            connector: {state: RUNNING}
            tasks: [{id: 1, state: FAILED, trace: "ConnectException: task stopped\n\tat Worker.run\nCaused by: PSQLException: FATAL: too many connections\n\tat Driver.connect"}]
    expect: error
    says: [too many connections, restart-task=1]
  - name: it is paused
    objects:
      - {apiVersion: kafka.strimzi.io/v1beta2, kind: KafkaConnector, metadata: {namespace: kafka, name: orders}, status: {connectorStatus: {connector: {state: PAUSED}, tasks: [{id: 0, state: PAUSED}]}}}
    expect: quiet
