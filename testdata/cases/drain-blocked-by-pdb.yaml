tests:
  - name: the budget never allows an eviction
    objects:
      - &draining
        kind: Node
        metadata:
          name: worker-1
          labels: {node-role.kubernetes.io/worker: ''}
          annotations:
            machineconfiguration.openshift.io/state: Working
            machineconfiguration.openshift.io/currentConfig: rendered-worker-a1
            machineconfiguration.openshift.io/desiredConfig: rendered-worker-b2
        spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule, timeAdded: ago(2h)}]}
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
      - kind: Pod
        metadata: {name: db-0, namespace: shop, labels: {app: db}}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
      - kind: PodDisruptionBudget
        metadata: {name: db, namespace: shop}
        spec: {selector: {matchLabels: {app: db}}, minAvailable: 1}
        status: {disruptionsAllowed: 0, currentHealthy: 1, expectedPods: 1}
    logs:
      - container: openshift-machine-config-operator/machine-config-controller-6b8d9c7f5d-q2w4x/machine-config-controller
        lines:
          - 'E0101 00:00:00.000000 1 drain_controller.go:144] error when evicting pods/"db-0" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod''s disruption budget.'
        repeat: 20
    expect: error
    subject: PodDisruptionBudget shop/db
    cites: ['disruptionsAllowed: 0', 'minAvailable: 1']
    says: [pod db-0, drain of worker-1]
  - name: another replica is unhealthy
    objects:
      - kind: Node
        metadata:
          name: worker-1
          labels: {node-role.kubernetes.io/worker: ''}
          annotations:
            machineconfiguration.openshift.io/state: Working
            machineconfiguration.openshift.io/currentConfig: rendered-worker-a1
            machineconfiguration.openshift.io/desiredConfig: rendered-worker-b2
        spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule, timeAdded: ago(2h)}]}
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
      - kind: Pod
        metadata: {name: db-0, namespace: shop, labels: {app: db}}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
      - kind: Pod
        metadata: {name: db-1, namespace: shop, labels: {app: db}}
        spec: {nodeName: worker-2}
        status:
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          containerStatuses: [{name: main, ready: false, state: {waiting: {reason: ContainerCreating}}}]
      - kind: PodDisruptionBudget
        metadata: {name: db, namespace: shop}
        spec: {selector: {matchLabels: {app: db}}, maxUnavailable: 1}
        status: {disruptionsAllowed: 0, currentHealthy: 1, expectedPods: 2}
    logs:
      - container: openshift-machine-config-operator/machine-config-controller-6b8d9c7f5d-q2w4x/machine-config-controller
        lines:
          - 'E0101 00:00:00.000000 1 drain_controller.go:144] error when evicting pods/"db-0" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod''s disruption budget.'
        repeat: 20
    expect: error
    says: [describe pod db-1]
  - name: the namespace was not collected
    objects:
      - kind: Node
        metadata:
          name: worker-1
          labels: {node-role.kubernetes.io/worker: ''}
          annotations:
            machineconfiguration.openshift.io/state: Working
            machineconfiguration.openshift.io/currentConfig: rendered-worker-a1
            machineconfiguration.openshift.io/desiredConfig: rendered-worker-b2
        spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule, timeAdded: ago(2h)}]}
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
    logs:
      - container: openshift-machine-config-operator/machine-config-controller-6b8d9c7f5d-q2w4x/machine-config-controller
        lines:
          - 'E0101 00:00:00.000000 1 drain_controller.go:144] error when evicting pods/"db-0" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod''s disruption budget.'
        repeat: 20
    expect: error
    says: [Pod shop/db-0, worker-1, oc get poddisruptionbudgets -n shop]
  - name: the log was not collected
    objects:
      - kind: Node
        metadata:
          name: worker-1
          labels: {node-role.kubernetes.io/worker: ''}
          annotations:
            machineconfiguration.openshift.io/state: Working
            machineconfiguration.openshift.io/currentConfig: rendered-worker-a1
            machineconfiguration.openshift.io/desiredConfig: rendered-worker-b2
        spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule, timeAdded: ago(2h)}]}
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
      - kind: Pod
        metadata: {name: db-0, namespace: shop, labels: {app: db}}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
      - kind: PodDisruptionBudget
        metadata: {name: db, namespace: shop}
        spec: {selector: {matchLabels: {app: db}}, minAvailable: 1}
        status: {disruptionsAllowed: 0, currentHealthy: 1, expectedPods: 1}
    expect: error
    subject: PodDisruptionBudget shop/db
  - name: the old wording, pasted
    paste: 'failed to drain node (5 tries): timed out waiting for the condition: error when evicting pod "db-0": global timeout reached: 1m30s'
    expect: error
    says: [db-0]
  - name: the refusal alone, pasted
    paste: Cannot evict pod as it would violate the pod's disruption budget.
    expect: error
  - name: a few minutes of retries
    objects:
      - kind: Node
        metadata:
          name: worker-1
          labels: {node-role.kubernetes.io/worker: ''}
          annotations:
            machineconfiguration.openshift.io/state: Working
            machineconfiguration.openshift.io/currentConfig: rendered-worker-a1
            machineconfiguration.openshift.io/desiredConfig: rendered-worker-b2
        spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule, timeAdded: ago(2h)}]}
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
      - kind: Pod
        metadata: {name: db-0, namespace: shop, labels: {app: db}}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
      - kind: PodDisruptionBudget
        metadata: {name: db, namespace: shop}
        spec: {selector: {matchLabels: {app: db}}, minAvailable: 1}
        status: {disruptionsAllowed: 0, currentHealthy: 1, expectedPods: 1}
    logs:
      - container: openshift-machine-config-operator/machine-config-controller-6b8d9c7f5d-q2w4x/machine-config-controller
        lines:
          - 'E0101 00:00:00.000000 1 drain_controller.go:144] error when evicting pods/"db-0" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod''s disruption budget.'
        repeat: 20
        from: 4m
    expect: info
  - name: the pod has gone
    objects:
      - kind: Node
        metadata:
          name: worker-1
          labels: {node-role.kubernetes.io/worker: ''}
          annotations:
            machineconfiguration.openshift.io/state: Working
            machineconfiguration.openshift.io/currentConfig: rendered-worker-a1
            machineconfiguration.openshift.io/desiredConfig: rendered-worker-b2
        spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule, timeAdded: ago(2h)}]}
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
      - kind: PodDisruptionBudget
        metadata: {name: db, namespace: shop}
        spec: {selector: {matchLabels: {app: db}}, minAvailable: 1}
        status: {disruptionsAllowed: 0, currentHealthy: 1, expectedPods: 1}
    empty: [Pod]
    logs:
      - container: openshift-machine-config-operator/machine-config-controller-6b8d9c7f5d-q2w4x/machine-config-controller
        lines:
          - 'E0101 00:00:00.000000 1 drain_controller.go:144] error when evicting pods/"db-0" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod''s disruption budget.'
        repeat: 20
        from: 4m
    expect: quiet
  - name: a budget at zero with no drain
    objects:
      - kind: Node
        metadata: {name: worker-1, labels: {node-role.kubernetes.io/worker: ''}}
        status: {conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
      - kind: Pod
        metadata: {name: db-0, namespace: shop, labels: {app: db}}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(9h)}]}
      - kind: PodDisruptionBudget
        metadata: {name: db, namespace: shop}
        spec: {selector: {matchLabels: {app: db}}, minAvailable: 1}
        status: {disruptionsAllowed: 0, currentHealthy: 1, expectedPods: 1}
    expect: quiet
  - name: two budgets with room cover the pod
    objects:
      - *draining
      - kind: Pod
        metadata: {name: db-0, namespace: shop, labels: {app: db}}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'True', lastTransitionTime: ago(3h)}]}
      - kind: PodDisruptionBudget
        metadata: {name: a, namespace: shop}
        spec: {selector: {matchLabels: {app: db}}, minAvailable: 1}
        status: {disruptionsAllowed: 2, currentHealthy: 3, desiredHealthy: 1, expectedPods: 3}
      - kind: PodDisruptionBudget
        metadata: {name: b, namespace: shop}
        spec: {selector: {matchLabels: {app: db}}, minAvailable: 1}
        status: {disruptionsAllowed: 2, currentHealthy: 3, desiredHealthy: 1, expectedPods: 3}
    expect: error
    says: [Remove the overlap, budgets a and b]
  - name: the budget always lets an unready pod go
    objects:
      - *draining
      - kind: Pod
        metadata: {name: db-0, namespace: shop, labels: {app: db}}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(3h)}]}
      - kind: PodDisruptionBudget
        metadata: {name: a, namespace: shop}
        spec: {selector: {matchLabels: {app: db}}, minAvailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow}
        status: {disruptionsAllowed: 0, currentHealthy: 0, desiredHealthy: 1, expectedPods: 3}
    expect: quiet
  - name: an unready pod may go while enough others are healthy
    objects:
      - *draining
      - kind: Pod
        metadata: {name: db-0, namespace: shop, labels: {app: db}}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(3h)}]}
      - kind: PodDisruptionBudget
        metadata: {name: a, namespace: shop}
        spec: {selector: {matchLabels: {app: db}}, minAvailable: 1}
        status: {disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1, expectedPods: 3}
    expect: quiet
  - name: an unready pod stays while too few are healthy
    objects:
      - *draining
      - kind: Pod
        metadata: {name: db-0, namespace: shop, labels: {app: db}}
        spec: {nodeName: worker-1}
        status: {phase: Running, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(3h)}]}
      - kind: PodDisruptionBudget
        metadata: {name: a, namespace: shop}
        spec: {selector: {matchLabels: {app: db}}, minAvailable: 1}
        status: {disruptionsAllowed: 0, currentHealthy: 0, desiredHealthy: 1, expectedPods: 3}
    expect: error
  - name: no budget holds a pending pod
    objects:
      - *draining
      - kind: Pod
        metadata: {name: db-0, namespace: shop, labels: {app: db}}
        spec: {nodeName: worker-1}
        status: {phase: Pending, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(3h)}]}
      - kind: PodDisruptionBudget
        metadata: {name: a, namespace: shop}
        spec: {selector: {matchLabels: {app: db}}, minAvailable: 1}
        status: {disruptionsAllowed: 0, currentHealthy: 0, desiredHealthy: 1, expectedPods: 3}
    expect: quiet
  - name: etcd's guard is never to be relaxed
    paste: |
      error when evicting pods/"etcd-guard-master-1" -n "openshift-etcd" (will retry after 5s): Cannot evict pod as it would violate the pod's disruption budget.
    expect: error
    says: ['Do not relax']
    never_says: ['or relax it']
  - name: a budget of the platform's has no pod to spare
    objects:
      - kind: PodDisruptionBudget
        metadata: {name: etcd-guard-pdb, namespace: openshift-etcd}
        spec: {minAvailable: 2, selector: {matchLabels: {app: guard}}}
        status: {disruptionsAllowed: 0, currentHealthy: 2, expectedPods: 2}
    logs:
      - container: openshift-machine-config-operator/machine-config-controller-6b8d9c7f5d-q2w4x/machine-config-controller
        lines: ['error when evicting pods/"etcd-guard-master-1" -n "openshift-etcd": global timeout reached: 1m30s']
        repeat: 20
    expect: error
    says: [describe poddisruptionbudget etcd-guard-pdb]
    never_says: [edit poddisruptionbudget]
