# The name says what each case shows. `expect` is the state, then the first sign's statement, reason and message.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Pod
  metadata: {name: ready}
  status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
  expect: "Healthy"
- apiVersion: v1
  kind: Pod
  metadata: {name: finished}
  status: {phase: Succeeded, conditions: [{type: Ready, status: "False", reason: PodCompleted}]}
  expect: "Healthy"
- apiVersion: v1
  kind: Pod
  metadata: {name: evicted}
  status: {phase: Failed, reason: Evicted, message: low on memory}
  expect: "Failed | has Failed | Evicted | low on memory"
- apiVersion: v1
  kind: Pod
  metadata: {name: crashing}
  status: {phase: Running, containerStatuses: [{name: web, ready: false, state: {waiting: {reason: CrashLoopBackOff}}}]}
  expect: "Failed | has container web crashing | CrashLoopBackOff"
- apiVersion: v1
  kind: Pod
  metadata: {name: init-fails}
  status: {phase: Pending, initContainerStatuses: [{name: seed, state: {terminated: {exitCode: 2, reason: Error}}}], containerStatuses: [{name: web, state: {waiting: {reason: PodInitializing}}}]}
  expect: "Failed | has container seed ended with exit code 2 | Error"
- apiVersion: v1
  kind: Pod
  metadata: {name: starting}
  status: {phase: Pending, containerStatuses: [{name: web, state: {waiting: {reason: ContainerCreating}}}]}
  expect: "Progressing | has container web starting | ContainerCreating"
- apiVersion: v1
  kind: Pod
  metadata: {name: unschedulable}
  status: {phase: Pending, conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: no room}]}
  expect: "Failed | is not scheduled | Unschedulable | no room"
- apiVersion: v1
  kind: Pod
  metadata: {name: probe-fails}
  status: {phase: Running, conditions: [{type: Ready, status: "False", reason: ContainersNotReady}]}
  expect: "Failed | is not Ready | ContainersNotReady"
- apiVersion: v1
  kind: Pod
  metadata: {name: terminating, deletionTimestamp: 2025-01-01T00:00:00Z}
  status: {phase: Running, conditions: [{type: Ready, status: "False"}]}
  expect: "Progressing | is being deleted"
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: rolled-out}
  spec: {replicas: 2}
  status: {replicas: 2, readyReplicas: 2, conditions: [{type: Progressing, status: "True", reason: NewReplicaSetAvailable}]}
  expect: "Healthy"
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: down}
  spec: {replicas: 3}
  status: {replicas: 3, conditions: [{type: Available, status: "False"}, {type: Progressing, status: "True", reason: NewReplicaSetAvailable}]}
  expect: "Failed | has 0 of 3 replicas ready"
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: new}
  spec: {replicas: 3}
  status: {replicas: 3, conditions: [{type: Available, status: "False"}, {type: Progressing, status: "True", reason: ReplicaSetUpdated}]}
  expect: "Progressing | has 0 of 3 replicas ready"
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: overdue}
  spec: {replicas: 1}
  status: {readyReplicas: 1, conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]}
  expect: "Failed | has stopped progressing | ProgressDeadlineExceeded"
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: paused-and-down}
  spec: {replicas: 1, paused: true}
  status: {replicas: 1}
  expect: "Failed | has 0 of 1 replicas ready"
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: scaled-to-zero}
  spec: {replicas: 0}
  status: {replicas: 0}
  expect: "Suspended | is scaled to zero"
- apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: short}
  status: {desiredNumberScheduled: 3, numberReady: 2}
  expect: "Progressing | has 2 of 3 pods ready"
- apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: fits-no-node}
  status: {desiredNumberScheduled: 0, numberReady: 0}
  expect: "Healthy"
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata: {name: refused}
  spec: {replicas: 1}
  status: {replicas: 0, conditions: [{type: ReplicaFailure, status: "True", reason: FailedCreate, message: over quota}]}
  expect: "Failed | has ReplicaFailure=True | FailedCreate | over quota"
- apiVersion: batch/v1
  kind: Job
  metadata: {name: gave-up}
  status: {conditions: [{type: Failed, status: "True", reason: BackoffLimitExceeded}]}
  expect: "Failed | has Failed | BackoffLimitExceeded"
- apiVersion: batch/v1
  kind: Job
  metadata: {name: done-on-a-retry}
  status: {failed: 2, succeeded: 1}
  expect: "Healthy"
- apiVersion: batch/v1
  kind: Job
  metadata: {name: retrying}
  status: {failed: 2, active: 1}
  expect: "Progressing | has not finished, and 2 of its pods failed"
- apiVersion: batch/v1
  kind: CronJob
  metadata: {name: last-run-failed}
  status: {lastSuccessfulTime: 2025-01-01T00:00:00Z, lastScheduleTime: 2025-01-02T00:00:00Z}
  expect: "Failed | did not succeed in its last run"
- apiVersion: batch/v1
  kind: CronJob
  metadata: {name: running}
  status: {lastSuccessfulTime: 2025-01-01T00:00:00Z, lastScheduleTime: 2025-01-02T00:00:00Z, active: [{name: a}]}
  expect: "Healthy"
- apiVersion: batch/v1
  kind: CronJob
  metadata: {name: suspended}
  spec: {suspend: true}
  expect: "Suspended | is suspended"
- apiVersion: v1
  kind: Node
  metadata: {name: silent}
  status: {conditions: [{type: DiskPressure, status: "Unknown"}, {type: Ready, status: "Unknown", reason: NodeStatusUnknown}]}
  expect: "Failed | has Ready=Unknown | NodeStatusUnknown"
- apiVersion: v1
  kind: Node
  metadata: {name: cordoned}
  spec: {unschedulable: true}
  status: {conditions: [{type: Ready, status: "True"}]}
  expect: "Suspended | is cordoned"
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: pending}
  status: {phase: Pending}
  expect: "Progressing | is Pending"
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: lost}
  status: {phase: Lost}
  expect: "Failed | has phase Lost"
- apiVersion: v1
  kind: PersistentVolume
  metadata: {name: released}
  status: {phase: Released}
  expect: "Suspended | is Released"
- apiVersion: v1
  kind: Namespace
  metadata: {name: held, deletionTimestamp: 2025-01-01T00:00:00Z}
  status: {phase: Terminating, conditions: [{type: NamespaceFinalizersRemaining, status: "True", reason: SomeFinalizersRemain}]}
  expect: "Failed | has NamespaceFinalizersRemaining=True | SomeFinalizersRemain"
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata: {name: no-endpoints}
  status: {conditions: [{type: Available, status: "False", reason: MissingEndpoints}]}
  expect: "Failed | is not Available | MissingEndpoints"
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: name-taken}
  status: {conditions: [{type: NamesAccepted, status: "False", reason: KindConflict}]}
  expect: "Failed | has NamesAccepted=False | KindConflict"
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: no-metrics}
  status: {conditions: [{type: ScalingActive, status: "False", reason: FailedGetResourceMetric}]}
  expect: "Failed | has ScalingActive=False | FailedGetResourceMetric"
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: at-its-limit}
  status: {conditions: [{type: ScalingActive, status: "True"}, {type: ScalingLimited, status: "True"}]}
  expect: "Healthy"
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: at-zero}
  status: {desiredHealthy: 2, currentHealthy: 2, conditions: [{type: DisruptionAllowed, status: "False", reason: InsufficientPods}]}
  expect: "Healthy"
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: short}
  status: {desiredHealthy: 2, currentHealthy: 1}
  expect: "Failed | has 1 of 2 required pods ready"
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata: {name: down-while-rolling}
  status: {conditions: [{type: Progressing, status: "True"}, {type: Available, status: "False"}]}
  expect: "Failed | is not Available"
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata: {name: not-upgradeable}
  status: {conditions: [{type: Available, status: "True"}, {type: Upgradeable, status: "False", reason: Invalid}]}
  expect: "Healthy"
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata: {name: optional-feature-off}
  status: {conditions: [{type: Available, status: "True"}, {type: TransferAvailable, status: "False"}]}
  expect: "Healthy"
- apiVersion: operator.openshift.io/v1
  kind: Etcd
  metadata: {name: earlier-revision-failed}
  status:
    conditions: [{type: StaticPodsAvailable, status: "True"}]
    nodeStatuses: [{currentRevision: 8, lastFailedReason: InstallerFailed, lastFailedRevisionErrors: ["installer: connection refused"]}]
  expect: "Healthy"
- apiVersion: operators.coreos.com/v1alpha1
  kind: ClusterServiceVersion
  metadata: {name: recovered}
  status: {phase: Succeeded, conditions: [{phase: Failed, reason: ComponentUnhealthy}]}
  expect: "Healthy"
- apiVersion: operators.coreos.com/v1alpha1
  kind: Subscription
  metadata: {name: awaits-approval}
  status: {state: UpgradePending, conditions: [{type: InstallPlanPending, status: "True", reason: RequiresApproval}]}
  expect: "Suspended | has InstallPlanPending=True | RequiresApproval"
- apiVersion: operators.coreos.com/v1alpha1
  kind: Subscription
  metadata: {name: plan-pruned}
  status: {state: AtLatestKnown, conditions: [{type: InstallPlanMissing, status: "True"}]}
  expect: "Healthy"
- apiVersion: machine.openshift.io/v1beta1
  kind: Machine
  metadata: {name: guarded}
  status: {phase: Running, conditions: [{type: Drainable, status: "False", reason: HookPresent}]}
  expect: "Healthy"
- apiVersion: machine.openshift.io/v1beta1
  kind: Machine
  metadata: {name: refused}
  status: {phase: Failed, errorMessage: no such flavour}
  expect: "Failed | reports an error | no such flavour"
- apiVersion: route.openshift.io/v1
  kind: Route
  metadata: {name: host-taken}
  status: {ingress: [{conditions: [{type: Admitted, status: "False", reason: HostAlreadyClaimed}]}]}
  expect: "Failed | is not Admitted | HostAlreadyClaimed"
- apiVersion: v1
  kind: Service
  metadata: {name: silent}
  status: {loadBalancer: {}}
  expect: "Unknown"
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: held, deletionTimestamp: 2025-01-01T00:00:00Z, finalizers: [a.io/b]}
  expect: "Progressing | is being deleted, held by finalizer a.io/b"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: unready-with-an-error}
  status: {conditions: [{type: Ready, status: "False", reason: SyncFailed}]}
  expect: "Failed | is not Ready | SyncFailed"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: unready-on-its-way}
  status: {conditions: [{type: Ready, status: "False", reason: Creating}]}
  expect: "Progressing | is not Ready | Creating"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: unready-beside-a-moving-phase}
  status: {phase: Upgrading, conditions: [{type: Ready, status: "False"}]}
  expect: "Progressing | is not Ready"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: unready-and-stopped}
  status: {printableStatus: Stopped, conditions: [{type: Ready, status: "False", reason: InstanceNotExists}]}
  expect: "Suspended | has printableStatus Stopped"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: unready-at-severity-info}
  status: {conditions: [{type: Ready, status: "False", reason: Cloned, severity: Info}]}
  expect: "Progressing | is not Ready | Cloned"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: feature-not-set-up}
  status: {conditions: [{type: Available, status: "False", message: the vault is not configured}]}
  expect: "Suspended | is not Available | the vault is not configured"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: optional-part-off}
  status: {conditions: [{type: Ready, status: "True"}, {type: MirrorReady, status: "False", reason: NoMirror}]}
  expect: "Healthy"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: unknown-type-with-a-failed-reason}
  status: {conditions: [{type: Sealed, status: "False", reason: SealError}]}
  expect: "Failed | is not Sealed | SealError"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: old-reason-on-a-good-condition}
  status: {conditions: [{type: Degraded, status: "False", reason: SyncError}]}
  expect: "Healthy"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: failure-overtaken}
  status: {conditions: [{type: Failed, status: "True", lastTransitionTime: 2025-01-01T00:00:00Z}, {type: Ready, status: "True", lastTransitionTime: 2025-01-02T00:00:00Z}]}
  expect: "Healthy"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: history-of-one-type}
  status: {conditions: [{type: Ready, status: "True", lastTransitionTime: 2025-01-02T00:00:00Z}, {type: Ready, status: "False", reason: Error, lastTransitionTime: 2025-01-01T00:00:00Z}]}
  expect: "Healthy"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: conditions-without-a-status}
  status: {conditions: [{type: SyncError, message: no such branch}]}
  expect: "Failed | reports SyncError | no such branch"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: conditions-in-a-map}
  status: {conditions: {ready: {type: ready, status: "False", reason: Faulted}}}
  expect: "Failed | is not ready | Faulted"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: conditions-beside-the-metadata}
  conditions: [{type: Degraded, status: "True"}]
  expect: "Failed | is Degraded"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: listener-fails}
  status: {listeners: [{name: tls, conditions: [{type: ResolvedRefs, status: "False", reason: InvalidCertificateRef}]}]}
  expect: "Failed | has ResolvedRefs=False | InvalidCertificateRef"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: part-is-unhealthy}
  status: {phase: Ready, store: {health: HEALTH_WARN, previousHealth: HEALTH_ERR}}
  expect: "Failed | has store health HEALTH_WARN"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: part-is-down-by-design}
  status: {phase: Ready, interfaces: [{name: eth1, state: down}]}
  expect: "Healthy"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: failure-in-its-history}
  status: {phase: Ready, history: [{state: Failed}], lastError: it once failed}
  expect: "Healthy"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: failure-of-another-object}
  status: {phase: Ready, refs: [{kind: Pod, name: a, phase: Failed}]}
  expect: "Healthy"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: error-counts-and-blanks}
  status: {phase: Ready, errors: 0, error: "", syncError: None}
  expect: "Healthy"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: list-of-errors}
  status: {validationErrors: [the vault is unknown]}
  expect: "Failed | reports an error | the vault is unknown"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: only-a-message}
  status: {code: 7, message: could not open the vault}
  expect: "Failed | reports a problem | could not open the vault"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: steady-for-ever}
  status: {state: Replicating}
  expect: "Unknown"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: stale, generation: 3}
  status: {phase: Ready, observedGeneration: 2}
  expect: "Progressing | is at generation 3, but its controller has seen only 2"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: generation-not-kept, generation: 3}
  status: {phase: Ready, observedGeneration: 0}
  expect: "Healthy"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: paused-after-a-failure}
  spec: {suspend: true}
  status: {phase: Failed}
  expect: "Suspended | is suspended"
- apiVersion: example.com/v1
  kind: LedgerRun
  metadata: {name: ended-well}
  status: {phase: Succeeded, steps: [{state: Failed}], conditions: [{type: Ready, status: "False"}]}
  expect: "Healthy"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: part-warns}
  status: {zones: {east: {state: Warning, reason: the clock drifts}}}
  expect: "Failed | has east state Warning | the clock drifts"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: aspect-is-missing-by-design}
  status: {workerStatus: MISSING}
  expect: "Unknown"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: component-named-field}
  status: {phase: Available, server: Failed}
  expect: "Failed | has server Failed"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: status-beyond-true-and-false}
  status: {conditions: [{type: Available, status: Degraded}]}
  expect: "Failed | has Available=Degraded"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: part-of-an-older-spec, generation: 2}
  status: {parents: [{conditions: [{type: Accepted, status: "False", observedGeneration: 1}]}, {conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}]}
  expect: "Healthy"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: none-ready}
  status: {replicas: 2, readyReplicas: 0}
  expect: "Failed | has 0 of 2 replicas ready"
- apiVersion: example.com/v1
  kind: Ledger
  metadata: {name: breaks-its-policy}
  status: {compliant: NonCompliant}
  expect: "Failed | has compliant NonCompliant"
