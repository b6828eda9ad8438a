format: 1
id: loki-object-storage-failing
title: Loki cannot use its object storage
severity: error
explanation: >-
  The operator checks only the form of the storage Secret, so a LokiStack is Ready with a wrong key, bucket, endpoint
  or CA. Ingesters then keep their chunks, until their memory or write-ahead log fills and ingestion stops.
remedy: >-
  Check that the endpoint in the storage Secret of `oc -n {{ namespace }} get lokistack -o yaml` is up and can be
  reached from the pods. Keep the ingesters' volumes: they hold the logs that are not yet stored.
risk: disruptive
references:
  - grafana/loki operator/docs/lokistack/sop.md
  - grafana/loki pkg/ingester/flush.go
  - https://github.com/grafana/loki/issues/4323

select:
  - messages:
      - 'failed to flush.*?store put chunk: (?P<why>.*?)(?:, num_chunks|$)'
      - '(?:failed to flush user|failed to run compaction|failed to upload table|error syncing local boltdb|failed to sync table|failed to list|error running loki|sync failed).*?(?P<why>(?:NoSuchBucket|AccessDenied|InvalidAccessKeyId|SignatureDoesNotMatch|RequestError|RequestCanceled|RequestTimeTooSkewed|WebIdentityErr|AuthorizationHeaderMalformed|PermanentRedirect|AuthenticationFailed|AuthorizationFailure|ContainerNotFound|operation error S3|googleapi: Error|bucket doesn.t exist).*)'
    channels: logs
    containers: [loki-ingester, loki-compactor, loki-index-gateway, loki-querier, loki-ruler, loki, ingester, compactor]
    keyed_by: []
    # Other programs list buckets too, and pasted text has no container to tell whose it is.
    when: channel == 'logs' || message.matches('(?i)loki|store put chunk|flush user|compaction|boltdb')
    let:
      stack: objects('LokiStack.loki.grafana.com', namespace)[0].metadata.name
    evidence:
      - label: the object store fails the request

finding:
  subject: Loki's object storage in {{ namespace }}
  title: "Loki cannot use its object storage: {{ gist(why) }}"
  severity: error
  breaks: [workload, 'LokiStack.loki.grafana.com {{ namespace }}/{{ stack }}']
  variants:
    - when: why.contains('x509')
      refines: true
      title: Loki does not trust the certificate of its object storage
      remedy: >-
        Put the object store's CA in a ConfigMap, and name it in spec.storage.tls.caName with `oc -n {{ namespace }}
        edit lokistack {{ stack }}`. The endpoint must be a name that the certificate covers.
      risk: disruptive
    - when: why.matches('(?i)quota|StorageFull|insufficient ?(storage|capacity)')
      title: Loki's object storage is full
      remedy: Give the bucket more room or a larger quota. The ingesters then flush by themselves.
      risk: disruptive
    - when: why.matches('NoSuchBucket|ContainerNotFound|doesn.t exist|Redirect|HeaderMalformed')
      remedy: >-
        Correct the bucket's name and region in the LokiStack's storage Secret. Create the bucket only if it never
        held logs, since a new one has none of them.
      risk: disruptive
    - when: why.matches('AccessDenied|AccessKey|Signature|WebIdentity|Auth[a-z]+Fail|Error 40[13]')
      remedy: >-
        Put working credentials in the LokiStack's storage Secret, and let them list, read, write and delete in the
        bucket. The operator then restarts the pods, which flush what they hold.
      risk: disruptive

tests:
  - name: the key was rotated
    objects:
      - {apiVersion: loki.grafana.com/v1, kind: LokiStack, metadata: {namespace: openshift-logging, name: logging-loki}}
    logs:
      - container: openshift-logging/logging-loki-ingester-0/loki-ingester
        lines: &key ['level=error caller=flush.go:143 org_id=audit msg="failed to flush" err="failed to flush chunks: store put chunk: InvalidAccessKeyId: The key does not exist in our records.\n\tstatus code: 403, num_chunks: 1, labels: {log_type=\"audit\"}"']
        repeat: 20
    expect: error
    says: [working credentials]
  - name: the compactor does not trust the store
    paste: 'level=error caller=compactor.go:531 msg="failed to run compaction" err="failed to list tables: RequestError: send request failed\ncaused by: Get \"https://s3.example.com/loki\": x509: certificate signed by unknown authority"'
    expect: error
    says: [spec.storage.tls.caName]
  - name: another program's bucket
    paste: 'failed to list objects: AccessDenied: Access Denied'
    expect: quiet
  - name: it flushes again
    logs:
      - {container: openshift-logging/logging-loki-ingester-0/loki-ingester, lines: *key, repeat: 20, from: 3h, until: 2h}
    expect: recovered
