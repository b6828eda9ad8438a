format: 1
id: elasticsearch-overloaded
title: Elasticsearch lacks the memory or threads for its load
severity: error
explanation: >-
  The heap is half of the container's memory. When it is too small for the shards and the rate of logs, Elasticsearch
  trips its circuit breakers, rejects bulk writes, and at last runs out of memory. The collectors then back up.
remedy: >-
  Check that the cluster is green and its nodes have claims, since a node without one loses its data at a restart.
  Then raise the memory under spec.logStore.elasticsearch.resources with `oc -n {{ namespace }} edit clusterlogging
  instance`, which restarts the nodes one by one. More data nodes or fewer logs also help.
risk: disruptive
references:
  - openshift/elasticsearch-operator docs/alerts.md

select:
  - messages:
      - '(?P<why>java\.lang\.OutOfMemoryError|CircuitBreakingException|EsRejectedExecutionException).*'
    channels: logs
    containers: elasticsearch
    keyed_by: []
    when: channel == 'logs' || message.matches(r'(?i)elasticsearch|\[o\.e\.')
    evidence:
      - label: Elasticsearch cannot do the work

finding:
  subject: Elasticsearch's memory in {{ namespace }}
  title: Elasticsearch is overloaded ({{ why }})
  breaks: [workload, 'Elasticsearch.logging.openshift.io {{ namespace }}/elasticsearch']

tests:
  - name: the breaker trips
    logs:
      - {container: openshift-logging/elasticsearch-cdm-a-1-0/elasticsearch, lines: ['org.elasticsearch.common.breaker.CircuitBreakingException: [parent] Data too large, data for [<transport_request>] would be [2.8gb]'], repeat: 20}
    expect: warning
  - name: another program's heap
    paste: 'Exception in thread "main" java.lang.OutOfMemoryError: Java heap space'
    expect: quiet
