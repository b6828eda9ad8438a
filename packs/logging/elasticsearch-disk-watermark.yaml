format: 1
id: elasticsearch-disk-watermark
title: An Elasticsearch node's disk has passed a watermark
severity: error
explanation: >-
  Above the low watermark a node gets no new shards, above the high one its shards move away, and at the flood stage
  every index with a shard on it becomes read-only, so no logs are stored.
remedy: >-
  See each node's use with `oc -n {{ namespace }} exec -c elasticsearch {{ pod }} -- es_util --query=_cat/allocation`.
  Enlarge the volumes or add a data node. The operator lifts the read-only block once use falls. Do not shorten the
  retention or delete an index while its logs may be needed.
risk: disruptive
references:
  - openshift/elasticsearch-operator docs/alerts.md
  - openshift/elasticsearch-operator internal/elasticsearch/status.go
  - https://github.com/openshift/elasticsearch-operator/pull/697

select:
  - objects: Elasticsearch.logging.openshift.io
    each: object.status.nodes
    let:
      disk: item.conditions.filter(it, it.type == 'NodeStorage' && it.status == 'True')[0]
      stage: disk.reason.extract(r'Watermark (\w+)').lowerAscii()
    when: stage != ''
    evidence:
      - {field: disk.message, label: the disk is this full}
    finding:
      since: disk.lastTransitionTime
  - messages:
      - '(?P<stage>flood|high)(?: stage)? disk watermark \[[^\]]+\] exceeded on.*'
      - 'disk usage exceeded (?P<stage>flood)-stage watermark.*'
      - 'FORBIDDEN/12/index read-only / allow delete'
    channels: logs
    containers: [elasticsearch, indexmanagement]
    let:
      pod: "container == 'elasticsearch' ? name : ''"
    evidence:
      - label: Elasticsearch is short of disk
  - messages: '\b(?:9[5-9]|100)% +/elasticsearch/persistent'
    channels: outputs
    containers: df
    evidence:
      - label: the volume is at the flood stage

finding:
  subject: Elasticsearch's disks in {{ namespace }}
  title: Elasticsearch's disk is full, so its indices are read-only
  severity: error
  breaks: Elasticsearch.logging.openshift.io {{ namespace }}/elasticsearch
  variants:
    - when: stage in ['low', 'high']
      title: An Elasticsearch node's disk is above the {{ stage }} watermark, so it takes no shards
      severity: warning

tests:
  - name: the flood stage
    objects:
      - apiVersion: logging.openshift.io/v1
        kind: Elasticsearch
        metadata: {namespace: openshift-logging, name: elasticsearch}
        status:
          nodes:
            - deploymentName: elasticsearch-cdm-a-1
            - conditions: [{type: NodeStorage, status: 'True', reason: Disk Watermark Flood, lastTransitionTime: ago(2h), message: Disk storage usage for node is 190Gb (96%).}]
    expect: error
    cites: [96%]
  - name: the high watermark, in a log
    logs:
      - {container: openshift-logging/elasticsearch-cdm-a-1-0/elasticsearch, lines: &high ['[WARN ][o.e.c.r.a.DiskThresholdMonitor] high disk watermark [90%] exceeded on [x1][elasticsearch-cdm-a-1] free: 17gb[8.9%]'], repeat: 20}
    expect: warning
  - name: the plug-in's look at a volume
    files:
      cluster-logging/es/elasticsearch-cdm-a-1-0-storage: |
        Filesystem      Size  Used Avail Use% Mounted on
        /dev/nvme1n1    197G  191G  6.0G  97% /elasticsearch/persistent
    expect: error
  - name: retention freed the space
    logs:
      - {container: openshift-logging/elasticsearch-cdm-a-1-0/elasticsearch, lines: *high, repeat: 20, from: 3h, until: 2h}
    expect: recovered
