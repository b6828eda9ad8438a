format: 1
name: olm-v1
title: OLM v1
covers: ClusterExtensions that cannot be resolved, installed or updated, and catalogs that cannot be pulled.
references:
  - operator-framework/operator-controller api/v1

products:
  # Its namespaces are on every cluster since 4.18, and the rules read only its objects.
  - name: OLM v1
    groups: [olm.operatorframework.io]
    component: OLM

health:
  # Progressing stays True when all is done.
  - kind: ClusterExtension.olm.operatorframework.io
    field: status.conditions[Progressing].reason
    healthy: [Succeeded]
    progressing: [RollingOut]
    degraded: [Retrying]
    failed: [Blocked, InvalidConfiguration, ProgressDeadlineExceeded]
    ignore_conditions: ['*Deprecated']
  - kind: ClusterCatalog.olm.operatorframework.io
    field: status.conditions[Progressing].reason
    healthy: [Succeeded]
    degraded: [Retrying]
    failed: [Blocked]
  - kind: ClusterCatalog.olm.operatorframework.io
    field: spec.availabilityMode
    suspended: [Unavailable]
  # The default catalogs never unpack without the internet. `extension-image-unavailable` rates them by their use.
  - kind: ClusterCatalog.olm.operatorframework.io
    field: status.conditions[Progressing].message
    suspended: ['source catalog content: *pinging container registry registry.redhat.io: *']
