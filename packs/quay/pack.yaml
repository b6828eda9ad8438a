format: 1
name: quay
title: Quay
covers: Roll-outs that the operator blocks, settings that fail Quay's check at start, failed migrations, and a database without connections.
references:
  - quay/quay-operator apis/quay/v1/quayregistry_types.go
  - quay/quay-operator pkg/cmpstatus

products:
  - name: Quay
    namespaces: [quay-enterprise]
    groups: [quay.redhat.com]
    component: The Quay project

health:
  - kind: QuayRegistry.quay.redhat.com
    field: status.conditions[Available].reason
    progressing: [MigrationsInProgress]

edges:
  - {from: QuayRegistry.quay.redhat.com, field: spec.configBundleSecret, to: Secret}

dependencies:
  - {from: QuayRegistry.quay.redhat.com, on: ObjectBucketClaim.objectbucket.io}

noise:
  - messages: ['"(GET|HEAD) /v2/\S* HTTP/[\d.]+" 40[14] ']
    containers: [quay-app]
    because: Each client is first told to log in, and asks for a blob before it pushes it.
