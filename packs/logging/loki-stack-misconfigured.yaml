format: 1
id: loki-stack-misconfigured
title: The Loki operator rejects a LokiStack's settings
severity: error
explanation: >-
  The operator stops reconciling a LokiStack whose storage Secret, CA bundle, schema, tenants or zones are missing or
  invalid. A new stack gets no pods, and a running one takes no changes.
remedy: Correct what the message names with `oc -n {{ namespace }} edit lokistack {{ name }}`.
risk: disruptive
references:
  - grafana/loki operator/api/loki/v1/lokistack_types.go
  - grafana/loki operator/internal/handlers/internal/storage

select:
  - objects: LokiStack.loki.grafana.com
    each: conditions
    when: item.type == 'Degraded' && item.status == 'True'
    evidence:
      - {field: item.message, label: the operator stops here}

finding:
  title: "LokiStack {{ namespace }}/{{ name }} cannot be deployed: {{ gist(message) }}"
  breaks: object
  grace: 3m
  variants:
    - when: reason.endsWith('ObjectStorageSecret')
      remedy: >-
        Secret {{ object.spec.storage.secret.name }} must be in {{ namespace }}, with the keys that storage of type
        {{ object.spec.storage.secret.type }} needs. For s3 they are bucketnames, endpoint, access_key_id and
        access_key_secret. List its keys with `oc -n {{ namespace }} describe secret
        {{ object.spec.storage.secret.name }}`, and add what the message names.
      risk: disruptive
    - when: reason.endsWith('ObjectStorageCAConfigMap')
      remedy: >-
        Put the object store's CA in ConfigMap {{ object.spec.storage.tls.caName }} in {{ namespace }}, under the key
        that spec.storage.tls.caKey names, or else service-ca.crt.
      risk: disruptive
    - when: reason == 'InvalidObjectStorageSchema'
      remedy: >-
        Restore every entry of spec.storage.schemas that has taken effect, since stored logs cannot be read without
        it. Add a new version only as a further entry with a future date: `oc -n {{ namespace }} edit lokistack
        {{ name }}`.
      risk: disruptive
    - when: reason.contains('ZoneAware')
      remedy: Give the nodes the labels that spec.replication.zones names, or correct its topology keys.
      risk: disruptive

tests:
  - name: the Secret lacks a key
    objects:
      - apiVersion: loki.grafana.com/v1
        kind: LokiStack
        metadata: {namespace: openshift-logging, name: logging-loki}
        spec: {storage: {secret: {name: loki-s3, type: s3}, tls: {caName: s3-ca}}}
        status:
          conditions:
            - {type: Degraded, status: 'True', reason: InvalidObjectStorageSecret, lastTransitionTime: ago(1h), message: 'Invalid object storage secret contents: missing secret field: bucketnames'}
    expect: error
    says: [describe secret loki-s3]
  - name: the plug-in's list of LokiStacks
    files:
      cluster-logging/lokistack/lokistack_cr.yaml: |
        apiVersion: v1
        kind: List
        items:
          - apiVersion: loki.grafana.com/v1
            kind: LokiStack
            metadata: {namespace: openshift-logging, name: logging-loki}
            status: {conditions: [{type: Degraded, status: 'True', reason: MissingObjectStorageSecret, message: Missing object storage secret}]}
    expect: error
  - name: the message outlives the fault
    objects:
      - apiVersion: loki.grafana.com/v1
        kind: LokiStack
        metadata: {namespace: openshift-logging, name: logging-loki}
        status: {conditions: [{type: Degraded, status: 'False', reason: MissingObjectStorageSecret, message: Missing object storage secret}]}
    expect: quiet
