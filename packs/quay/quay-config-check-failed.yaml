format: 1
id: quay-config-check-failed
title: Quay's check of its configuration fails at start
severity: error
explanation: >-
  At each start Quay validates its settings and connects to its database, Redis, storage and identity provider. It
  prints a table and exits if any row is red, so the reason is in that row and not at the end of the log.
remedy: >-
  Correct the {{ group ?? 'failing' }} settings in the config bundle that `oc -n {{ namespace }} get quayregistry -o
  yaml` names, or bring up the service that they point to. Leave SECRET_KEY and DATABASE_SECRET_KEY as they are, since
  stored data depends on them.
risk: disruptive
references:
  - quay/quay config-tool/commands/validate.go
  - https://github.com/quay/quay-operator/issues/400

select:
  - messages: '\| (?P<group>\w*) +\| (?P<why>[^|]+?) +\| 🔴'
    channels: logs
    containers: [quay-app, quay-app-upgrade, quay-mirror]
    keyed_by: group
    count: 1
    window: 15m
    when: channel == 'logs' || group.matches('^(Database|Redis|DistributedStorage|HostSettings|LDAP|OIDC|Email)$')
    let:
      registry: objects('QuayRegistry.quay.redhat.com', namespace)[0].metadata.name
      backend: "{'Database': 'database', 'Redis': 'redis'}[group]"
    evidence:
      - label: Quay exits on this

finding:
  subject: Quay's {{ group }} settings
  title: "Quay does not start, because its {{ group ?? 'configuration' }} check fails: {{ gist(why) }}"
  breaks: [workload, 'QuayRegistry.quay.redhat.com {{ namespace }}/{{ registry }}']
  variants:
    - when: object.condition('Ready').status == 'True' || object.status.phase == 'Succeeded'
      state: recovered
    - when: why.matches('connection refused|timeout|no route')
      role: symptom
      suspects: Deployment {{ namespace }}/{{ registry }}-quay-{{ backend }}
    - when: why.contains('x509')
      refines: true
      remedy: Add the server's CA to the config bundle, under a key that starts with extra_ca_cert_.
      risk: disruptive
    - when: why.contains('pg_trgm')
      remedy: Have the database's administrator create the extension pg_trgm in Quay's database.
      risk: disruptive

tests:
  - name: the storage's CA is not trusted
    objects:
      - {apiVersion: quay.redhat.com/v1, kind: QuayRegistry, metadata: {namespace: quay, name: registry}}
      - {kind: Pod, metadata: {namespace: quay, name: registry-quay-app-0}, status: {phase: Running, conditions: [{type: Ready, status: 'False'}]}}
    logs:
      - container: quay/registry-quay-app-0/quay-app
        lines: ['| DistributedStorage     | Could not connect to storage default. Error: x509: certificate signed by unknown authority | 🔴     |', '| Redis                  | -       | 🟢     |']
    expect: error
    says: [extra_ca_cert_]
  - name: every row is green
    logs:
      - {container: quay/registry-quay-app-0/quay-app, lines: ['| Database               | -       | 🟢     |']}
    expect: quiet
