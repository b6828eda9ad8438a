format: 1
id: quay-rollout-blocked
title: The Quay operator refuses to roll out a registry
severity: error
explanation: >-
  Each component must either be managed, with its API present in the cluster, or unmanaged and configured in the
  config bundle. The operator rolls nothing out until that holds.
remedy: >-
  Make spec.components in `oc -n {{ namespace }} edit quayregistry {{ name }}` agree with the config.yaml of Secret
  {{ object.spec.configBundleSecret ?? 'configBundleSecret' }}. A managed component must have no settings there, and
  an unmanaged one needs them. On a registry that holds images, leave postgres and objectstorage managed or
  unmanaged as they were, since a switch moves no data.
risk: disruptive
references:
  - quay/quay-operator apis/quay/v1/quayregistry_types.go
  - quay/quay-operator controllers/quay

select:
  - objects: QuayRegistry.quay.redhat.com
    each: conditions
    when: item.type == 'RolloutBlocked' && item.status == 'True' && !message.matches('in progress|object has been modified')
    evidence:
      - {field: item.message, label: the roll-out stops here}

finding:
  title: "Quay {{ namespace }}/{{ name }} is not rolled out: {{ gist(message) }}"
  grace: 5m
  breaks: object
  variants:
    - when: message.matches('awaiting for bucket claim')
      role: symptom
      suspects: ObjectBucketClaim.objectbucket.io {{ namespace }}/{{ name }}-quay-datastore
      remedy: See why the bucket is not provisioned with `oc -n {{ namespace }} describe objectbucketclaims`, and check NooBaa.
      risk: read-only
    - when: reason.startsWith('ObjectStorage') || message.matches('(?i)objectstorage|ObjectBucketClaim')
      remedy: >-
        Managed object storage needs the ObjectBucketClaim API of Data Foundation or NooBaa. Install one, or mark
        objectstorage as unmanaged and give DISTRIBUTED_STORAGE_CONFIG in the config bundle. On a registry that
        holds images, that must name the bucket which has them.
      risk: disruptive
    - when: reason.startsWith('Monitoring')
      remedy: Managed monitoring needs an operator that watches all namespaces. Mark the monitoring component as unmanaged.
      risk: disruptive

tests:
  - name: there is no bucket API
    objects:
      - apiVersion: quay.redhat.com/v1
        kind: QuayRegistry
        metadata: {namespace: quay, name: registry}
        spec: {configBundleSecret: config}
        status: {conditions: [{type: RolloutBlocked, status: 'True', reason: ObjectStorageComponentDependencyError, lastTransitionTime: ago(1h), message: 'error checking for object storage support: unable to list object bucket claims: no matches for kind "ObjectBucketClaim"'}]}
    expect: error
    says: [DISTRIBUTED_STORAGE_CONFIG]
  - name: it is rolled out
    objects:
      - {apiVersion: quay.redhat.com/v1, kind: QuayRegistry, metadata: {namespace: quay, name: registry}, status: {conditions: [{type: RolloutBlocked, status: 'False', reason: ComponentsCreationSuccess}]}}
    expect: quiet
