format: 1
name: pipelines
title: Pipelines
covers: >-
  Components that the operator cannot install, PipelineRuns that are invalid, and tasks whose pods the cluster does
  not let run.
references:
  - tektoncd/operator pkg/apis/operator/v1alpha1
  - tektoncd/pipeline pkg/apis/pipeline/v1

products:
  - name: Tekton
    namespaces: [openshift-pipelines, tekton-pipelines]
    groups: [tekton.dev, operator.tekton.dev, triggers.tekton.dev]
    component: The OpenShift Pipelines project

health:
  - kind: PipelineRun.tekton.dev
    field: status.conditions[Succeeded].reason
    suspended: [Cancelled, PipelineRunCancelled, PipelineRunPending, CancelledRunningFinally, StoppedRunningFinally]
  - kind: TaskRun.tekton.dev
    field: status.conditions[Succeeded].reason
    suspended: [TaskRunCancelled, TaskRunPending, FailureIgnored]

edges:
  - {from: PipelineRun.tekton.dev, field: spec.pipelineRef.name, to: Pipeline.tekton.dev, optional: true}
  - {from: TaskRun.tekton.dev, field: spec.serviceAccountName, to: ServiceAccount}
  - {from: TaskRun.tekton.dev, field: 'spec.workspaces[].persistentVolumeClaim.claimName', to: PersistentVolumeClaim, optional: true}
  - {from: EventListener.triggers.tekton.dev, field: spec.serviceAccountName, to: ServiceAccount}

dependencies:
  - {from: TektonTrigger.operator.tekton.dev, on: TektonPipeline.operator.tekton.dev}
  - {from: TektonChain.operator.tekton.dev, on: TektonPipeline.operator.tekton.dev}
  - {from: TektonAddon.operator.tekton.dev, on: TektonPipeline.operator.tekton.dev}
  - {from: TektonAddon.operator.tekton.dev, on: TektonTrigger.operator.tekton.dev}

noise:
  - messages: [the object has been modified, reconcile again and proceed]
    because: Several controllers update each run, and the operator asks for another pass with an error.
