format: 1
id: quay-migration-failed
title: Quay's database migration fails
severity: error
role: symptom
explanation: >-
  During an install or update the operator scales Quay down, and runs a Job that migrates the schema or upgrades
  PostgreSQL. The registry stays down until that Job succeeds.
remedy: >-
  Read why with `oc -n {{ namespace }} logs job/{{ job }}`. Back the database up before you change anything, and keep
  its old claim. Do not start an older Quay on a schema that is partly migrated.
risk: read-only
references:
  - quay/quay-operator apis/quay/v1/quayregistry_types.go

select:
  - objects: QuayRegistry.quay.redhat.com
    each: conditions
    let:
      job: "name + (reason.startsWith('Postgres') ? '-quay-postgres-upgrade' : '-quay-app-upgrade')"
    when: >-
      item.type == 'ComponentsCreated' && (reason in ['MigrationsFailed', 'PostgresUpgradeFailed'] || (reason ==
      'MigrationsInProgress' && age(item.lastTransitionTime) > duration('1h')))
    evidence:
      - {field: item.message, label: the migration has not succeeded}

finding:
  title: Quay {{ namespace }}/{{ name }} is down until its database migration succeeds
  breaks: object
  suspects: Job {{ namespace }}/{{ job }}

tests:
  - name: the Job failed
    objects:
      - {apiVersion: quay.redhat.com/v1, kind: QuayRegistry, metadata: {namespace: quay, name: registry}, status: {conditions: [{type: ComponentsCreated, status: 'False', reason: MigrationsFailed, lastTransitionTime: ago(1h), message: failed to run migrations}]}}
    expect: error
    says: [job/registry-quay-app-upgrade]
  - name: it has just begun
    objects:
      - {apiVersion: quay.redhat.com/v1, kind: QuayRegistry, metadata: {namespace: quay, name: registry}, status: {conditions: [{type: ComponentsCreated, status: 'False', reason: MigrationsInProgress, lastTransitionTime: ago(4m)}]}}
    expect: quiet
