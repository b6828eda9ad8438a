format: 1
id: elasticsearch-no-master
title: Elasticsearch cannot elect a master
severity: error
role: symptom
explanation: >-
  Fewer than a majority of the master nodes can see each other, so the cluster takes no reads or writes and its
  security plug-in never starts. Either pods are down, or they cannot reach or trust each other on port 9300. It is
  harmless for the minutes of a full restart.
remedy: >-
  Bring up the pods that `oc -n {{ namespace }} get pods -l component=elasticsearch -o wide` shows as down. If all
  run, look for certificate errors in their logs, and for a NetworkPolicy that blocks port 9300.
risk: read-only
references:
  - openshift/elasticsearch-operator docs/alerts.md

select:
  - messages:
      - 'not enough master nodes discovered during pinging.*'
      - 'master not discovered (?:or elected )?yet.*'
      - 'MasterNotDiscoveredException'
    channels: logs
    containers: elasticsearch
    count: 5
    span: 5m
    let:
      down: >-
        objects('Deployment', namespace).filter(it, it.metadata.labels.component == 'elasticsearch' &&
        it.metadata.name != resource.extract('/(.*)') && it.status.readyReplicas == 0)[0].metadata.name
    evidence:
      - label: there is no quorum of masters

finding:
  subject: Elasticsearch's masters in {{ namespace }}
  title: Elasticsearch has no master, because too few of its nodes see each other
  breaks: [workload, 'Elasticsearch.logging.openshift.io {{ namespace }}/elasticsearch']
  suspects: Deployment {{ namespace }}/{{ down }}

tests:
  - name: one of three is left
    objects:
      - {kind: Deployment, metadata: {namespace: openshift-logging, name: elasticsearch-cdm-a-2, labels: {component: elasticsearch}}, status: {readyReplicas: 0}}
    logs:
      - {container: openshift-logging/elasticsearch-cdm-a-1-0/elasticsearch, lines: &alone ['[WARN ][o.e.d.z.ZenDiscovery] not enough master nodes discovered during pinging (found [[Candidate{a-1}]], but needed [2]), pinging again'], repeat: 20}
    expect: warning
  - name: a restart yesterday
    logs:
      - {container: openshift-logging/elasticsearch-cdm-a-1-0/elasticsearch, lines: *alone, repeat: 20, from: 25h, until: 24h}
    expect: recovered
