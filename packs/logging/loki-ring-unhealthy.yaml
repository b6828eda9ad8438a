format: 1
id: loki-ring-unhealthy
title: Too few Loki ingesters are healthy in the ring
severity: error
role: symptom
explanation: >-
  Each write needs a majority of the ingesters that replicate it, which is both of them at a replication factor of
  two. An ingester that is down, cannot gossip, or left a stale entry in the ring makes writes and queries fail. It is
  harmless while ingesters roll.
remedy: >-
  See which ingesters are down with `oc -n {{ namespace }} get pods -l app.kubernetes.io/component=ingester -o wide`,
  and mend those. If all are ready, compare their addresses with those in the message, and check that no NetworkPolicy
  blocks ports 7946 and 9095 between Loki's pods.
risk: read-only
references:
  - grafana/loki vendor/github.com/grafana/dskit/ring

select:
  - messages:
      - 'at least \d+ live replicas required.*'
      - 'too many unhealthy instances in the ring'
      - 'found an existing instance\(s\) with a problem in the ring.*'
      - '(?:err|Response:)\W+(?:rpc error[^"]*)?empty ring'
    channels: logs
    containers: [loki-distributor, loki-querier, loki-ingester, loki-ruler, loki, distributor, querier, ingester]
    count: 5
    span: 5m
    let:
      stack: objects('LokiStack.loki.grafana.com', namespace)[0].metadata.name
    evidence:
      - label: the ring lacks healthy ingesters

finding:
  subject: Loki's ring in {{ namespace }}
  title: Loki fails writes or queries, because too few ingesters are healthy
  breaks: LokiStack.loki.grafana.com {{ namespace }}/{{ stack }}
  suspects: StatefulSet {{ namespace }}/{{ stack }}-ingester

tests:
  - name: one of two is gone
    objects:
      - {apiVersion: loki.grafana.com/v1, kind: LokiStack, metadata: {namespace: openshift-logging, name: logging-loki}}
    logs:
      - {container: openshift-logging/logging-loki-distributor-0/loki-distributor, lines: &few ['level=warn msg="POST /loki/api/v1/push (500)" err="at least 2 live replicas required, could only find 1"'], repeat: 20}
    expect: warning
  - name: the ingesters rolled
    logs:
      - {container: openshift-logging/logging-loki-distributor-0/loki-distributor, lines: *few, repeat: 20, from: 42m, until: 40m}
    expect: recovered
