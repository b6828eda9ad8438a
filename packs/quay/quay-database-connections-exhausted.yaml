format: 1
id: quay-database-connections-exhausted
title: Quay's database has no connections left
severity: error
explanation: >-
  Each Quay pod runs many workers, each with its own connections, so more pods or larger nodes can exceed PostgreSQL's
  max_connections. Pulls and pushes then fail with 500 or 502.
remedy: >-
  Raise max_connections of the database, which restarts it. Or cap Quay's replicas and its WORKER_COUNT variables
  under the overrides in `oc -n {{ namespace }} edit quayregistry`.
risk: disruptive
references:
  - quay/quay-operator kustomize

select:
  - messages: 'FATAL: +(?:sorry, too many clients already|remaining connection slots are reserved|too many connections for).*'
    channels: logs
    containers: [quay-app, quay-mirror]
    when: channel == 'logs' || message.matches('peewee|quay')
    evidence:
      - label: the database refuses the connection

finding:
  subject: Quay's database in {{ namespace }}
  title: Quay has used up its database's connections
  breaks: workload

tests:
  - name: the autoscaler added pods
    logs:
      - {container: quay/registry-quay-app-0/quay-app, repeat: 20, lines: ['gunicorn-registry stdout | peewee.OperationalError: FATAL:  sorry, too many clients already']}
    expect: warning
  - name: another program's database
    paste: 'psql: FATAL:  sorry, too many clients already'
    expect: quiet
