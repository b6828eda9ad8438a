format: 1
id: limit-range-rejects-pod
title: A limit range rejects a pod
severity: error
explanation: >-
  The pod's requests or limits fall outside the namespace's LimitRange, so it is never created. In a user's
  namespace it is a warning while the workload still has a ready pod.
remedy: >-
  Bring the pod's resources within `oc -n {{ namespace }} describe limitrange`, or widen the range.
risk: disruptive
references:
  - k8s.io/kubernetes/plugin/pkg/admission/limitranger/admission.go
select:
  - messages:
      - '(?:maximum|minimum) [\w-]+ usage per (?:Container|Pod|(?<claim>PersistentVolumeClaim)) is \S+(?:, but (?:limit|request) is \w+|\. No (?:limit|request) is specified)'
      - '[\w-]+ max limit to request ratio per (?:Container|Pod) is \S+, but (?:provided ratio is [\d.]*\d|no (?:limit|request) is specified)'
    channels: [events, statuses]
    evidence:
      - label: the range refuses it
finding:
  title: A LimitRange rejects the pods of {{ workload ?? 'a workload' }}
  grace: 5m
  variants:
    - when: >-
        namespace != '' && !isPlatform(namespace) &&
        (object.status.readyReplicas > 0 || object.status.numberReady > 0 || kind in ['Job', 'CronJob'])
      severity: warning
    - when: claim != ''
      title: A LimitRange rejects the claims of {{ workload ?? 'a workload' }}
      remedy: >-
        Bring the claim's size within `oc -n {{ namespace }} describe limitrange`, or widen the range. A StatefulSet's
        claim templates cannot be edited.
      risk: disruptive

tests:
  - name: the limit is too high
    objects:
      - {kind: ReplicaSet, metadata: {name: web-7d9f8b6c5d, namespace: shop}, spec: {replicas: 2}, status: {replicas: 0}}
    events:
      - about: ReplicaSet/shop/web-7d9f8b6c5d
        reason: FailedCreate
        message: 'Error creating: pods "web-7d9f8b6c5d-x2k4q" is forbidden: maximum memory usage per Container is 1Gi, but limit is 4Gi'
        count: 9
    expect: error
    cites: [limit is 4Gi]
  - name: the pods were created since
    objects:
      - {kind: ReplicaSet, metadata: {name: web-7d9f8b6c5d, namespace: shop}, spec: {replicas: 2}, status: {replicas: 2}}
    events:
      - about: ReplicaSet/shop/web-7d9f8b6c5d
        reason: FailedCreate
        message: 'Error creating: pods "web-7d9f8b6c5d-x2k4q" is forbidden: maximum memory usage per Container is 1Gi, but limit is 4Gi'
        count: 9
    expect: recovered
  - name: no request is given, after two spaces
    events:
      - about: ReplicaSet/shop/web-7d9f8b6c5d
        reason: FailedCreate
        message: 'Error creating: pods "web-7d9f8b6c5d-x2k4q" is forbidden: minimum cpu usage per Pod is 200m.  No request is specified'
        count: 9
    objects:
      - {kind: ReplicaSet, metadata: {name: web-7d9f8b6c5d, namespace: shop}, spec: {replicas: 2}, status: {replicas: 0}}
    expect: error
    cites: [No request is specified]
  - name: the limit is too far above the request
    paste: 'pods "web-0" is forbidden: cpu max limit to request ratio per Container is 2, but provided ratio is 4.000000'
    expect: error
  - name: workloads that have some of their pods
    objects:
      - {kind: DaemonSet, metadata: {name: agent, namespace: shop}, status: {desiredNumberScheduled: 3, currentNumberScheduled: 2, numberReady: 2}}
      - {kind: StatefulSet, metadata: {name: db, namespace: shop}, spec: {replicas: 3}, status: {replicas: 2, readyReplicas: 2}}
    events:
      - {about: DaemonSet/shop/agent, reason: FailedCreate, count: 9, message: &partial 'is forbidden: maximum cpu usage per Container is 1, but limit is 2'}
      - {about: StatefulSet/shop/db, reason: FailedCreate, count: 9, message: *partial}
    expect: warning
  - name: a StatefulSet's claim is too large
    paste: 'failed to create PVC data-db-0: persistentvolumeclaims "data-db-0" is forbidden: maximum storage usage per PersistentVolumeClaim is 10Gi, but request is 50Gi'
    expect: error
    says: [rejects the claims]
