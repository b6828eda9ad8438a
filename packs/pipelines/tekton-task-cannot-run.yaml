format: 1
id: tekton-task-cannot-run
title: The cluster does not let a TaskRun's pod run
severity: warning
role: symptom
explanation: >-
  The TaskRun fails or waits for a reason outside its own steps: its pod is refused, exceeds a quota, cannot pull an
  image, or is evicted or killed for its memory. Runs that failed over six hours ago, or that a successful one has
  followed, are left out.
remedy: >-
  Clear what the message names, and start a new run. `oc -n {{ namespace }} describe taskrun {{ name }}` shows its
  service account, workspaces and events.
risk: disruptive
references:
  - tektoncd/pipeline pkg/apis/pipeline/v1/taskrun_types.go
  - tektoncd/pipeline pkg/pod/status.go
  - tektoncd/pipeline pkg/reconciler/taskrun/taskrun.go

select:
  - objects: TaskRun.tekton.dev
    each: conditions
    let:
      task: firstOf(object.metadata.labels['tekton.dev/task'], object.metadata.labels['tekton.dev/pipelineTask'], name)
    when: >-
      (item.status == 'Unknown' || (item.status == 'False' && age(item.lastTransitionTime) < duration('6h'))) &&
      (reason.matches('PodCreation|PodAdmission|ExceededResourceQuota|ImagePull|ConfigError|Evicted|OOM') ||
      message.matches('OOMKilled|more than one PersistentVolumeClaim|failed to create task run pod')) &&
      !objects('TaskRun.tekton.dev', namespace).exists(run, run.metadata.creationTimestamp >
      object.metadata.creationTimestamp && firstOf(run.metadata.labels['tekton.dev/task'],
      run.metadata.labels['tekton.dev/pipelineTask']) == task && run.condition('Succeeded').status == 'True')
    evidence:
      - {field: item.message, label: why the task does not run}

finding:
  subject: Task {{ namespace }}/{{ task }}
  title: "Task {{ task }} cannot run in {{ namespace }}: {{ gist(message) }}"
  breaks: [object, "PipelineRun.tekton.dev {{ namespace }}/{{ object.metadata.labels['tekton.dev/pipelineRun'] }}"]
  suspects: Pod {{ namespace }}/{{ object.status.podName }}
  variants:
    - when: item.status == 'Unknown'
      grace: 15m
    - when: message.contains('more than one PersistentVolumeClaim')
      role: cause
      remedy: >-
        With an affinity assistant for each workspace, a task can mount only one claim. Use one claim with a subPath
        for each workspace, or set coschedule to pipelineruns in the TektonConfig.
      risk: disruptive
    - when: message.matches('security context constraint|violates PodSecurity')
      title: Task {{ task }} asks for privileges that service account {{ object.spec.serviceAccountName }} lacks
      remedy: >-
        Remove the privileges that the step asks for, or run it under a service account that may use a fitting SCC.
        The account named pipeline may use pipelines-scc, which allows no privileged container.
      risk: disruptive
    - when: reason.contains('OOM') || message.contains('OOMKilled')
      title: A step of task {{ task }} in {{ namespace }} runs out of memory
      remedy: >-
        Raise the step's memory limit under computeResources. If it sets none, it gets the default of `oc -n
        {{ namespace }} get limitrange -o yaml`.
      risk: disruptive

tests:
  - name: a privileged step
    objects:
      - apiVersion: tekton.dev/v1
        kind: TaskRun
        metadata: {namespace: ci, name: build-x2k4p-image, creationTimestamp: ago(1h), labels: {tekton.dev/task: buildah, tekton.dev/pipelineRun: build-x2k4p}}
        spec: {serviceAccountName: default}
        status: {podName: '', conditions: [{type: Succeeded, status: 'False', reason: PodAdmissionFailed, lastTransitionTime: ago(1h), message: 'pods "build-x2k4p-image-pod" is forbidden: unable to validate against any security context constraint'}]}
    expect: warning
    says: [pipelines-scc]
  - name: a step that fails by itself
    objects:
      - apiVersion: tekton.dev/v1
        kind: TaskRun
        metadata: {namespace: ci, name: build-x2k4p-test, labels: {tekton.dev/pipelineTask: test}}
        status: {conditions: [{type: Succeeded, status: 'False', reason: Failed, lastTransitionTime: ago(1h), message: '"step-test" exited with code 1'}]}
    expect: quiet
