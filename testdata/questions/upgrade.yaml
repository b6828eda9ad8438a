# Changes to `gather/`, which is clear for both kinds of update, and what `upgrade-check` then says.
#
# `set` changes fields, by the name of an object and a JSON pointer. `add` brings objects, and `remove`
# takes away the files whose paths hold a text. `verdicts` are those on a patch and on a minor update.
- name: as it is
  verdicts: [clear, clear]
  says: [4.15.30 is recommended, 4.16.10 is recommended, 1 of 1 given, only the platform calls it]

- name: an operator objects, and the ClusterVersion repeats it
  set:
    storage: {/status/conditions/1: {type: Upgradeable, status: 'False', reason: OldDriver, message: Update the driver.}}
    version: {/status/conditions/0: {type: Upgradeable, status: 'False', reason: OldDriver, message: 'Cluster operator storage should not be upgraded between minor versions: Update the driver.'}}
  verdicts: [clear, blocked]
  says: ['Operator storage is not upgradeable: OldDriver']
  omits: [The ClusterVersion has]
- name: an objection does not stand in the way of a patch update
  to: 4.15.30
  set: {storage: {/status/conditions/1/status: 'False'}}
  verdicts: [clear]
- name: only the ClusterVersion objects
  set: {version: {/status/conditions/0: {type: Upgradeable, status: 'False', reason: ResourceDeletesInProgress}}}
  verdicts: [clear, blocked]
- name: overrides block a patch update too
  set: {version: {/spec/overrides: [{kind: Deployment, namespace: a, name: b, unmanaged: true}]}}
  verdicts: [blocked, blocked]
- name: a feature set
  add: [{apiVersion: config.openshift.io/v1, kind: FeatureGate, metadata: {name: cluster}, spec: {featureSet: TechPreviewNoUpgrade}}]
  verdicts: [clear, blocked]
- name: a gate is open
  set: {admin-acks: {/data: {ack-4.15-kube-1.29-api-removals-in-4.16: 'yes'}}}
  verdicts: [clear, blocked]
  says: [has not acknowledged ack-4.15-kube-1.29]
  omits: [ack-4.14]

- name: an update is under way
  set: {version: {/status/history: [{state: Partial, version: 4.15.20}, {state: Completed, version: 4.15.3}]}}
  verdicts: [blocked, blocked]
  says: [The update to 4.15.20 has not finished]
- {name: going back, to: 4.15.3, verdicts: [blocked], says: [is older than]}
- {name: skipping a release, to: '4.17', verdicts: [clear, blocked], says: [go to 4.16 first, till.v1.2.0 supports OpenShift only up to 4.16]}
- {name: a version that is not offered, to: 4.16.3, verdicts: [clear, blocked], says: [offers no update to 4.16.3]}
- name: another candidate of the same version
  to: 4.15.20-rc.1
  verdicts: [blocked]
- name: the version that was asked for is the target
  set: {version: {/spec/desiredUpdate: {version: 4.15.30}}}
  verdicts: [clear]
- name: a known risk
  to: 4.16.11
  set: &risk
    version:
      /status/conditionalUpdates:
        - release: {version: 4.16.11}
          conditions: [{type: Recommended, status: 'False', message: Nodes may lose their network.}]
  verdicts: [clear, blocked]
  says: [4.16.11 is not recommended, Nodes may lose their network.]
- {name: a risk that another version is free of, set: *risk, verdicts: [clear, clear], says: [4.16.11 is not recommended]}
- name: the channel ends before the next release
  set: {version: {/spec/channel: stable-4.15, /status/availableUpdates: []}}
  verdicts: [clear, unproven]
- name: no update service
  set: {version: {/status/conditions/2/status: 'False', /status/availableUpdates: null}}
  verdicts: [unproven, unproven]

- name: an application calls a removed API
  set:
    flowschemas.v1beta2.flowcontrol.apiserver.k8s.io:
      /status/last24h/0/byNode/0/byUser/0/username: system:serviceaccount:shop:scanner
  verdicts: [clear, blocked]
  says: ['still called by system:serviceaccount:shop:scanner']
- name: a stranger in kube-system calls it
  set:
    flowschemas.v1beta2.flowcontrol.apiserver.k8s.io:
      /status/last24h/0/byNode/0/byUser/0: {username: 'system:serviceaccount:kube-system:lb-controller', userAgent: lb/v1, requestCount: 12}
  verdicts: [clear, blocked]
- name: not every caller is named
  set: {flowschemas.v1beta2.flowcontrol.apiserver.k8s.io: {/status/requestCount: 40}}
  verdicts: [clear, caution]
- name: the API goes in a later release
  set:
    flowschemas.v1beta2.flowcontrol.apiserver.k8s.io:
      /status/removedInRelease: '1.32'
      /status/last24h/0/byNode/0/byUser/0/username: alice
  verdicts: [clear, clear]
  says: ['Later, Kubernetes 1.32 removes']
- {name: no request counts, remove: apirequestcounts, verdicts: [clear, unproven]}

- name: an add-on ends at this release
  set: {till.v1.2.0: {/metadata/annotations: {olm.properties: '[{"type": "olm.maxOpenShiftVersion", "value": "4.15"}]'}}}
  verdicts: [clear, blocked]
- name: a limit that is written as a number
  set: {till.v1.2.0: {/metadata/annotations: {olm.properties: '[{"type": "olm.maxOpenShiftVersion", "value": 4.20}]'}}}
  verdicts: [clear, clear]
  says: [only up to 4.20]
- name: a limit that OLM refuses
  set: {till.v1.2.0: {/metadata/annotations: {olm.properties: '[{"type": "olm.maxOpenShiftVersion", "value": "4.18.2"}]'}}}
  verdicts: [clear, blocked]

- name: a degraded operator
  set: {dns: {/status/conditions/1: {type: Degraded, status: 'True', message: "no pods \e[2J at http://me:ZqPassword1@proxy"}}}
  verdicts: [blocked, blocked]
  omits: ["\e", ZqPassword1]
- {name: a degraded pool, set: {worker: {/status/conditions/0/status: 'True'}}, verdicts: [blocked, blocked]}
- {name: paused workers, set: {worker: {/spec/paused: true}}, verdicts: [caution, caution]}
- {name: paused masters, set: {master: {/spec/paused: true}}, verdicts: [blocked, blocked]}
- {name: a node is down, set: {worker-0: {/status/conditions/0/status: Unknown}}, verdicts: [blocked, blocked]}
- {name: a node has never reported, set: {worker-0: {/status/conditions: []}}, verdicts: [blocked, blocked]}
- {name: a cordon uses up the pool, set: {master-0: {/spec: {unschedulable: true}}}, verdicts: [blocked, blocked]}
- name: a cordon leaves the pool room
  set: {master-0: {/spec: {unschedulable: true}}, master: {/spec/maxUnavailable: 2}}
  verdicts: [caution, caution]

- name: a budget never allows an eviction
  set: &strict {PodDisruptionBudget web: {/status/disruptionsAllowed: 0, /status/desiredHealthy: 2}}
  verdicts: [blocked, blocked]
  says: [even with every pod healthy, hold the drain of worker-0]
- name: a single node is not drained
  set: *strict
  add: [{apiVersion: config.openshift.io/v1, kind: Infrastructure, metadata: {name: cluster}, status: {controlPlaneTopology: SingleReplica}}]
  verdicts: [clear, clear]
- name: a roll-out has just used up a budget
  set:
    PodDisruptionBudget web:
      /status: {disruptionsAllowed: 0, currentHealthy: 1, expectedPods: 2, conditions: [{type: DisruptionAllowed, status: 'False', lastTransitionTime: '2025-03-01T11:59:00Z'}]}
  verdicts: [caution, caution]
- name: a budget without pods, whose name is no plain word
  add: [{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {namespace: shop, name: a;b}, status: {disruptionsAllowed: 0, expectedPods: 0}}]
  verdicts: [clear, clear]
- name: the same with pods
  add: [{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {namespace: blog, name: a;b}, status: {disruptionsAllowed: 0, expectedPods: 1}}]
  verdicts: [blocked, blocked]
  says: ["describe poddisruptionbudget 'a;b'"]
- name: two budgets cover one pod
  add: [{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {namespace: shop, name: all}, spec: {selector: {}}, status: {disruptionsAllowed: 1}}]
  verdicts: [blocked, blocked]
- name: only an alert tells of a budget
  set:
    rules.json:
      /data/groups/0/rules/0/alerts: [{state: firing, labels: {alertname: PodDisruptionBudgetAtLimit, namespace: blog, poddisruptionbudget: posts}}]
  verdicts: [blocked, blocked]
  says: [Budget blog/posts]
- {name: nothing tells of other budgets, remove: openshift-monitoring, verdicts: [unproven, unproven], says: [budgets of every namespace]}
- name: a list of every namespace's budgets
  remove: openshift-monitoring
  add:
    - apiVersion: v1
      kind: List
      items:
        - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {namespace: a, name: one}, status: {disruptionsAllowed: 1}}
        - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {namespace: b, name: two}, status: {disruptionsAllowed: 1}}
  verdicts: [clear, clear]

- name: a certificate is overdue
  set: {timestamp: {'': '2025-04-10 12:00:00.1 +0000 UTC m=+0.1'}}
  verdicts: [caution, caution]
  says: [web.shop.svc]
- name: the control plane's has expired
  set: {timestamp: {'': '2026-01-02 12:00:00.1 +0000 UTC m=+0.1'}}
  verdicts: [blocked, blocked]
  says: [Secret openshift-kube-apiserver/kubelet-client expired]

- {name: no ClusterVersion, remove: clusterversions, verdicts: [unproven, unproven]}
- {name: no nodes, remove: core/nodes, verdicts: [unproven, unproven]}
- {name: no pools, remove: machineconfigpools, verdicts: [unproven, unproven]}
- {name: no operators, remove: clusteroperators, verdicts: [unproven, unproven]}
- {name: no Secrets, remove: secrets, verdicts: [unproven, unproven]}
- name: a damaged file
  set: {routes.yaml: {'': "apiVersion: v1\nitems:\n- apiVersion: v1\n  kind: Pod\n  metadata: {name: \"cut"}}
  verdicts: [unproven, unproven]
