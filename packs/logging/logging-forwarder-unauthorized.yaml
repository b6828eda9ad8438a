format: 1
id: logging-forwarder-unauthorized
title: A log forwarder's service account may not collect its logs
severity: error
explanation: >-
  The operator starts no collector, and removes a running one, unless the forwarder's service account is bound to a
  collect-*-logs role for each kind of log that its pipelines read. Nothing is forwarded meanwhile.
remedy: >-
  Bind the role for each kind of log that the message names, one at a time: `oc adm policy add-cluster-role-to-user
  collect-{{ logType ?? 'application' }}-logs -z {{ account }} -n {{ namespace }}`.
risk: disruptive
references:
  - openshift/cluster-logging-operator api/observability/v1/conditions.go
  - openshift/cluster-logging-operator internal/validations/observability

select:
  - objects: [ClusterLogForwarder.observability.openshift.io, ClusterLogForwarder.logging.openshift.io]
    each: conditions
    let:
      account: firstOf(object.spec.serviceAccount.name, object.spec.serviceAccountName)
      logType: message.extract('application|infrastructure|audit')
    when: >-
      reason in ['ClusterRoleMissing', 'ServiceAccountDoesNotExist'] || message.contains('not authorized to collect')
    evidence:
      - {field: item.message, label: so no collector runs}
    finding:
      variants:
        - when: reason == 'ServiceAccountDoesNotExist'
          title: Log forwarder {{ namespace }}/{{ name }} runs as service account {{ account }}, which does not exist
          remedy: >-
            Create it with `oc -n {{ namespace }} create serviceaccount {{ account }}`, and bind to it the
            collect-*-logs role for each kind of log that the pipelines read.
          risk: disruptive
  - messages: 'insufficient permissions on service account, not authorized to collect \W*(?P<logType>\w+).*'
    channels: pastes
    evidence:
      - label: so no collector runs

finding:
  title: "{{ workload ?? 'A log forwarder' }} may not collect {{ logType ?? 'its' }} logs, so it forwards nothing"
  breaks: object
  grace: 3m

tests:
  - name: the audit role is not bound
    objects:
      - apiVersion: observability.openshift.io/v1
        kind: ClusterLogForwarder
        metadata: {namespace: openshift-logging, name: collector}
        spec: {serviceAccount: {name: logs}}
        status:
          conditions:
            - {type: observability.openshift.io/Authorized, status: 'False', reason: ClusterRoleMissing, lastTransitionTime: ago(1h), message: 'insufficient permissions on service account, not authorized to collect ["audit"] logs'}
    expect: error
    says: [collect-audit-logs -z logs -n openshift-logging]
  - name: the older API, and no such account
    objects:
      - apiVersion: logging.openshift.io/v1
        kind: ClusterLogForwarder
        metadata: {namespace: audit, name: siem}
        spec: {serviceAccountName: siem}
        status: {conditions: [{type: Ready, status: 'False', reason: ServiceAccountDoesNotExist, message: 'ServiceAccount "siem" not found'}]}
    expect: error
    says: [create serviceaccount siem]
  - name: pasted
    paste: 'message: insufficient permissions on service account, not authorized to collect ["infrastructure"] logs'
    expect: error
  - name: it is authorized
    objects:
      - apiVersion: observability.openshift.io/v1
        kind: ClusterLogForwarder
        metadata: {namespace: openshift-logging, name: collector}
        status: {conditions: [{type: observability.openshift.io/Authorized, status: 'True', reason: ClusterRolesExist, message: 'permitted to collect log types: [audit]'}]}
    expect: quiet
