format: 1
id: tekton-run-invalid
title: A PipelineRun fails before it starts its tasks
severity: warning
explanation: >-
  The run refers to a Pipeline or Task that cannot be resolved, or its parameters, results or workspaces do not fit.
  It fails without a pod, so there is no log, and each new run fails alike. Runs that are over six hours old, or that
  a successful one has followed, are left out.
remedy: Correct what the message names in the Pipeline, or in whatever starts its runs, and start a new run.
risk: disruptive
references:
  - tektoncd/pipeline pkg/apis/pipeline/v1/pipelinerun_types.go
  - tektoncd/pipeline pkg/reconciler/pipelinerun/resources

select:
  - objects: PipelineRun.tekton.dev
    each: conditions
    let:
      pipeline: object.metadata.labels['tekton.dev/pipeline']
    when: >-
      item.status == 'False' && age(item.lastTransitionTime) < duration('6h') &&
      reason.matches('CouldntGet(Task|Pipeline)$|Invalid|Parameter|Validation|Verification|Workspace|CELEvaluation|CreateRunFailed')
      && !objects('PipelineRun.tekton.dev', namespace).exists(run, run.metadata.labels['tekton.dev/pipeline'] ==
      pipeline && run.metadata.creationTimestamp > object.metadata.creationTimestamp &&
      run.condition('Succeeded').status == 'True')
    evidence:
      - {field: item.message, label: why no task starts}

finding:
  subject: Pipeline {{ namespace }}/{{ pipeline }}
  title: "Pipeline {{ pipeline ?? name }} cannot run ({{ reason }}): {{ gist(message) }}"
  breaks: object
  variants:
    - when: message.matches('(?i)clustertask')
      remedy: >-
        Newer releases have no ClusterTasks. Refer to the Task through the cluster resolver, by a name that `oc -n
        openshift-pipelines get tasks` lists.
      risk: disruptive
    - when: reason.startsWith('CouldntGet')
      remedy: >-
        Check the reference against `oc -n {{ namespace }} get tasks,pipelines`. For a remote one, check the
        resolver's parameters and credentials, and read `oc -n openshift-pipelines logs
        deployment/tekton-pipelines-remote-resolvers`.
      risk: read-only

tests:
  - name: a ClusterTask is gone
    objects:
      - &failed
        apiVersion: tekton.dev/v1
        kind: PipelineRun
        metadata: {namespace: ci, name: build-x2k4p, creationTimestamp: ago(1h), labels: {tekton.dev/pipeline: build}}
        status: {conditions: [{type: Succeeded, status: 'False', reason: CouldntGetTask, lastTransitionTime: ago(1h), message: 'Couldn''t retrieve Task "buildah": clustertasks.tekton.dev "buildah" not found'}]}
    expect: warning
    says: [cluster resolver]
  - name: a later run succeeded
    objects:
      - *failed
      - apiVersion: tekton.dev/v1
        kind: PipelineRun
        metadata: {namespace: ci, name: build-z8hfz, creationTimestamp: ago(20m), labels: {tekton.dev/pipeline: build}}
        status: {conditions: [{type: Succeeded, status: 'True', reason: Succeeded}]}
    expect: quiet
