format: 1
id: kafka-log-directory-failed
title: A Kafka broker cannot use its log directory
severity: error
role: symptom
explanation: >-
  Kafka shuts down after an I/O error in its last log directory. Most often the volume is full, and retention cannot
  free it while the broker is down. File storage such as NFS also causes it.
remedy: >-
  If the volume is full, raise the storage size in the Kafka or its KafkaNodePool, and then review the topics'
  retention. Otherwise check the volume's health and ownership. Do not remove segment files by hand.
risk: disruptive
references:
  - https://github.com/strimzi/strimzi-kafka-operator/issues/4844
  - https://github.com/strimzi/strimzi-kafka-operator/issues/4831

select:
  - messages: '(?:java\.io\.IOException|FileSystemException|KafkaStorageException): .*?(?P<why>No space left on device|Disk quota exceeded|Input/output error|Read-only file system|Stale file handle)'
    channels: logs
    containers: kafka
    count: 1
    window: 15m
    when: channel == 'logs' || message.matches('(?i)kafka')
    let: &let
      kafka: object.metadata.labels['strimzi.io/cluster']
    evidence:
      - label: the volume fails the write
    finding:
      role: cause
      refines: true
      title: "Kafka broker {{ name ?? 'pod' }} cannot write to its volume: {{ why }}"
  - messages: 'Shutdown broker because (?:all log dirs in|none of the specified log dirs).*'
    channels: logs
    containers: kafka
    count: 1
    window: 15m
    let: *let
    evidence:
      - label: the broker exits

finding:
  title: Kafka broker {{ name ?? 'pod' }} exits, because its log directories have failed
  breaks: [object, 'Kafka.kafka.strimzi.io {{ namespace }}/{{ kafka }}']
  variants:
    - when: object.condition('Ready').status == 'True'
      state: recovered

tests:
  - name: the volume is full
    objects:
      - {kind: Pod, metadata: {namespace: kafka, name: bus-kafka-0, labels: {strimzi.io/cluster: bus}}, status: {phase: Running, conditions: [{type: Ready, status: 'False'}]}}
    logs: &full
      - {container: kafka/bus-kafka-0/kafka, lines: ['java.io.IOException: No space left on device', 'ERROR Shutdown broker because all log dirs in /var/lib/kafka/data-0/kafka-log0 have failed']}
    expect: error
    findings: 1
    says: [No space left on device]
  - name: it was enlarged
    objects:
      - {kind: Pod, metadata: {namespace: kafka, name: bus-kafka-0}, status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}}
    logs: *full
    expect: recovered
