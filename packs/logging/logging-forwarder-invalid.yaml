format: 1
id: logging-forwarder-invalid
title: A log forwarder has an invalid input, output, filter or pipeline
severity: error
explanation: >-
  One invalid part makes the whole forwarder invalid, and the operator then does not deploy it. The Ready condition
  says only that validation failed; the reason is in the status of the part.
remedy: Correct the part that the message names with `oc -n {{ namespace }} edit clusterlogforwarder {{ name }}`.
risk: disruptive
references:
  - openshift/cluster-logging-operator api/observability/v1/clusterlogforwarder_types.go
  - openshift/cluster-logging-operator internal/validations/observability
  - openshift/cluster-logging-operator api/logging/v1/cluster_log_forwarder_types.go (release-5.9)

select:
  - objects: ClusterLogForwarder.observability.openshift.io
    each: >-
      object.status.outputConditions + object.status.inputConditions + object.status.filterConditions +
      object.status.pipelineConditions
    let:
      part: item.type.extract('/Valid(.*)').lowerAscii()
    when: item.status == 'False' && object.condition('Ready').status != 'True'
    evidence: &why
      - {field: item.message, label: why it is invalid}
  - objects: ClusterLogForwarder.logging.openshift.io
    each: >-
      object.status.outputs.map(key, object.status.outputs[key][0]) +
      object.status.inputs.map(key, object.status.inputs[key][0]) +
      object.status.filters.map(key, object.status.filters[key][0]) +
      object.status.pipelines.map(key, object.status.pipelines[key][0])
    when: reason in ['Invalid', 'MissingResource', 'ValidationFailure'] && object.condition('Ready').status != 'True'
    evidence: *why

finding:
  title: "Log forwarder {{ namespace }}/{{ name }} is invalid: {{ gist(message) }}"
  notes: The invalid part is {{ part }}.
  since: item.lastTransitionTime
  grace: 3m
  breaks: object
  variants:
    - when: message.matches('(?i)(secret|configmap).*(not found|is empty)')
      remedy: >-
        Create the Secret or ConfigMap, with the key that the message names, in {{ namespace }}. Or correct the
        reference with `oc -n {{ namespace }} edit clusterlogforwarder {{ name }}`.
      risk: disruptive

tests:
  - name: an output's Secret lacks a key
    objects:
      - apiVersion: observability.openshift.io/v1
        kind: ClusterLogForwarder
        metadata: {namespace: openshift-logging, name: collector}
        status:
          conditions: [{type: Ready, status: 'False', reason: ValidationFailure}]
          inputConditions: [{type: observability.openshift.io/ValidInput-audit, status: 'True', reason: ValidationSuccess}]
          filterConditions: []
          pipelineConditions: []
          outputConditions:
            - {type: observability.openshift.io/ValidOutput-splunk, status: 'False', reason: ValidationFailure, lastTransitionTime: ago(1h), message: 'secret[splunk.hecToken] not found'}
    expect: error
    cites: ['secret[splunk.hecToken] not found']
    says: [output-splunk, Create the Secret]
  - name: the older API keeps conditions by name
    objects:
      - apiVersion: logging.openshift.io/v1
        kind: ClusterLogForwarder
        metadata: {namespace: openshift-logging, name: instance}
        status:
          conditions: [{type: Ready, status: 'False', reason: Invalid}]
          inputs: {}
          filters: {}
          outputs: {kafka: [{type: Ready, status: 'True'}]}
          pipelines: {apps: [{type: Ready, status: 'False', reason: Invalid, message: 'invalid: unrecognized outputs: [kafak]'}]}
    expect: error
    cites: [kafak]
  - name: the condition of an output that was removed
    objects:
      - apiVersion: observability.openshift.io/v1
        kind: ClusterLogForwarder
        metadata: {namespace: openshift-logging, name: collector}
        status:
          conditions: [{type: Ready, status: 'True'}]
          outputConditions: [{type: observability.openshift.io/ValidOutput-old, status: 'False', message: 'secret[old] not found'}]
    expect: quiet
