format: 1
id: quota-rejects-pod
title: A resource quota rejects a pod
severity: error
explanation: >-
  The namespace has used up a ResourceQuota, or the quota demands requests and limits that the pod does not
  set, so the pod is never created. In a user's namespace the limit may be intended, and it is a warning while
  the workload still has a ready pod.
remedy: >-
  Compare use and limit with `oc -n {{ namespace }} describe resourcequota {{ quota }}`. Raise the quota, or lower
  what the namespace's pods ask for.
risk: disruptive
references:
  - k8s.io/apiserver/pkg/admission/plugin/resourcequota/controller.go
  - openshift/apiserver-library-go pkg/admission/quota/clusterresourcequota/admission.go
select:
  - messages:
      - 'exceeded quota: (?<quota>[a-z0-9.-]+), requested: [^\n"]+'
      - 'failed quota: (?<quota>[a-z0-9.-]+): must specify [^\n"]+'
    channels: [events, statuses]
    evidence:
      - label: the quota refuses it
finding:
  subject: ResourceQuota {{ namespace ?? 'a namespace' }}/{{ quota }}
  title: ResourceQuota {{ quota }} rejects the pods of {{ workload ?? 'a workload' }}
  grace: 5m
  variants:
    - when: >-
        namespace != '' && !isPlatform(namespace) &&
        (object.status.readyReplicas > 0 || object.status.numberReady > 0 || kind in ['Job', 'CronJob'])
      severity: warning
    - when: match.contains('must specify')
      remedy: >-
        The quota is not used up, but counts what the message lists. Set that on every container of the workload, init
        containers included, or give the namespace a LimitRange with defaults.
      risk: disruptive
    # A quota across projects is refused in the same words.
    - when: isAbsent('ResourceQuota', namespace, quota)
      remedy: >-
        The namespace has no ResourceQuota of that name, so unless it was just deleted, it spans several projects.
        Compare use and limit with `oc -n {{ namespace }} describe appliedclusterresourcequota {{ quota }}`. Raise it,
        or lower what those projects ask for.
      risk: disruptive

tests:
  - name: the quota is used up
    objects:
      - {kind: ReplicaSet, metadata: {name: web-7d9f8b6c5d, namespace: shop}, spec: {replicas: 2}, status: {replicas: 0}}
    events:
      - about: ReplicaSet/shop/web-7d9f8b6c5d
        reason: FailedCreate
        message: 'Error creating: pods "web-7d9f8b6c5d-x2k4q" is forbidden: exceeded quota: compute, requested: limits.cpu=2, used: limits.cpu=8, limited: limits.cpu=8'
        count: 9
    expect: error
    subject: ResourceQuota shop/compute
    cites: ['limited: limits.cpu=8']
  - name: the workload is still up
    objects:
      - {kind: ReplicaSet, metadata: {name: web-7d9f8b6c5d, namespace: shop}, spec: {replicas: 2}, status: {replicas: 1, readyReplicas: 1}}
    events:
      - about: ReplicaSet/shop/web-7d9f8b6c5d
        reason: FailedCreate
        message: 'Error creating: pods "web-7d9f8b6c5d-x2k4q" is forbidden: exceeded quota: compute, requested: limits.cpu=2, used: limits.cpu=8, limited: limits.cpu=8'
        count: 9
    expect: warning
  - name: the pod sets no limits, pasted
    paste: 'Error creating: pods "web-1" is forbidden: failed quota: compute: must specify limits.cpu,limits.memory'
    expect: error
    never_says: [Raise the quota]
  - name: the pods were created since
    objects:
      - {kind: ReplicaSet, metadata: {name: web-7d9f8b6c5d, namespace: shop}, spec: {replicas: 2}, status: {replicas: 2}}
    events:
      - about: ReplicaSet/shop/web-7d9f8b6c5d
        reason: FailedCreate
        message: 'Error creating: pods "web-7d9f8b6c5d-x2k4q" is forbidden: exceeded quota: compute, requested: limits.cpu=2, used: limits.cpu=8, limited: limits.cpu=8'
        count: 9
    expect: recovered
  - name: workloads that have some of their pods
    objects:
      - {kind: DaemonSet, metadata: {name: agent, namespace: shop}, status: {desiredNumberScheduled: 3, currentNumberScheduled: 2, numberReady: 2}}
      - {kind: StatefulSet, metadata: {name: db, namespace: shop}, spec: {replicas: 3}, status: {replicas: 2, readyReplicas: 2}}
    events:
      - {about: DaemonSet/shop/agent, reason: FailedCreate, count: 9, message: &partial 'is forbidden: exceeded quota: compute, requested: pods=1, used: pods=8, limited: pods=8'}
      - {about: StatefulSet/shop/db, reason: FailedCreate, count: 9, message: *partial}
    expect: warning
  - name: a transcript has the Deployment, but not its ReplicaSet
    paste: |
      NAME   READY   UP-TO-DATE   AVAILABLE   AGE
      web    0/2     0            0           14m

      LAST SEEN   TYPE      REASON         OBJECT                      MESSAGE
      9m          Warning   FailedCreate   replicaset/web-665877d6f8   Error creating: pods "web-665877d6f8-x2k4q" is forbidden: exceeded quota: team, requested: pods=1, used: pods=3, limited: pods=3
    expect: error
  - name: the quota spans several projects
    objects:
      - {kind: ResourceQuota, metadata: {name: storage, namespace: shop}}
      - {kind: ReplicaSet, metadata: {name: web-7d9f8b6c5d, namespace: shop}, spec: {replicas: 2}, status: {replicas: 0}}
    events:
      - {about: ReplicaSet/shop/web-7d9f8b6c5d, reason: FailedCreate, count: 9, message: *partial}
    expect: error
    says: [describe appliedclusterresourcequota compute]
