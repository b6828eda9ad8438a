tests:
  - name: it is installed, and runs succeed, wait or were cancelled
    objects:
      - apiVersion: operator.tekton.dev/v1alpha1
        kind: TektonConfig
        metadata: {name: config, creationTimestamp: ago(9d)}
        status: {conditions: [{type: PreInstall, status: 'True'}, {type: ComponentsReady, status: 'True'}, {type: PostInstall, status: 'True'}, {type: Ready, status: 'True'}]}
      - apiVersion: operator.tekton.dev/v1alpha1
        kind: TektonInstallerSet
        metadata: {name: pipeline-main-deployment-x2k4p, creationTimestamp: ago(9d)}
        status: {conditions: [{type: CrdsInstalled, status: 'True'}, {type: WebhooksReady, status: 'True'}, {type: Ready, status: 'True'}]}
      - apiVersion: tekton.dev/v1
        kind: PipelineRun
        metadata: {namespace: ci, name: build-1, creationTimestamp: ago(3h), labels: {tekton.dev/pipeline: build}}
        status: {conditions: [{type: Succeeded, status: 'True', reason: Completed, lastTransitionTime: ago(170m), message: 'Tasks Completed: 3 (Failed: 0, Cancelled 0), Skipped: 1'}]}
      - apiVersion: tekton.dev/v1
        kind: PipelineRun
        metadata: {namespace: ci, name: build-2, creationTimestamp: ago(1h), labels: {tekton.dev/pipeline: build}}
        spec: {status: Cancelled}
        status: {conditions: [{type: Succeeded, status: 'False', reason: Cancelled, lastTransitionTime: ago(55m), message: PipelineRun "build-2" was cancelled}]}
      - apiVersion: tekton.dev/v1
        kind: TaskRun
        metadata: {namespace: ci, name: build-2-test, creationTimestamp: ago(1h)}
        status: {conditions: [{type: Succeeded, status: 'False', reason: TaskRunCancelled, lastTransitionTime: ago(55m), message: TaskRun "build-2-test" was cancelled.}]}
      - apiVersion: tekton.dev/v1
        kind: PipelineRun
        metadata: {namespace: ci, name: release-1, creationTimestamp: ago(20h)}
        spec: {status: PipelineRunPending}
        status: {conditions: [{type: Succeeded, status: Unknown, reason: PipelineRunPending, lastTransitionTime: ago(20h), message: PipelineRun "release-1" is pending}]}
