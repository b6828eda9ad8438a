tests:
  - name: no pod is ready, and the pod says why
    objects:
      - &web {kind: Deployment, metadata: {namespace: shop, name: web}, spec: {replicas: 2}, status: {replicas: 2, unavailableReplicas: 2}}
      - kind: Pod
        metadata: {namespace: shop, name: web-7d9c5b6f4-x2x4z, creationTimestamp: ago(30m), ownerReferences: &owner [{apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9c5b6f4, controller: true}]}
        status: {phase: Pending, containerStatuses: [{name: web, state: {waiting: {message: the hook timed out}}}]}
    expect: error
    findings: 1
    subject: Deployment shop/web
    cites: [the hook timed out]
  - name: a young roll-out
    objects:
      - *web
      - {kind: Pod, metadata: {namespace: shop, name: web-7d9c5b6f4-x2x4z, creationTimestamp: ago(2m), ownerReferences: *owner}, status: {phase: Pending}}
    expect: quiet
  - name: old pods serve, but the new ones never came up
    objects:
      - kind: Deployment
        metadata: {namespace: shop, name: web}
        spec: {replicas: 2}
        status: {replicas: 3, readyReplicas: 2, conditions: [{type: Progressing, status: "False", message: ReplicaSet "web-1" has timed out progressing.}]}
    expect: warning
  - name: a static pod
    objects:
      - kind: Pod
        metadata: {namespace: openshift-etcd, name: etcd-master-0, annotations: {kubernetes.io/config.mirror: abc}}
        status: {phase: Running, conditions: [{type: Ready, status: "False", lastTransitionTime: ago(1h)}]}
    expect: error
  - name: history and the collection's own pods
    objects:
      - {kind: Pod, metadata: {namespace: openshift-etcd, name: installer-2-master-0, creationTimestamp: ago(9h)}, status: {phase: Failed}}
      - {kind: Pod, metadata: {namespace: openshift-must-gather-abcde, name: must-gather, creationTimestamp: ago(1h)}, status: {phase: Pending}}
    expect: quiet
  - name: an init container fails again and again
    objects:
      - kind: Pod
        metadata: {namespace: shop, name: migrate}
        status:
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(40m)}]
          initContainerStatuses: [{name: schema, restartCount: 7}]
    expect: warning
    says: [cannot get past its init containers]
  - name: rows of oc get pods
    paste: |
      NAME                  READY   STATUS              RESTARTS   AGE
      db-0                  0/6     Pending             0          26h
      web-7d9c5b6f4-x2x4z   0/1     ImagePullBackOff    0          2m
      web-7d9c5b6f4-b7b8c   0/1     ErrImagePull        0          2m
      new-0                 0/1     ContainerCreating   0          9m40s
      ok-0                  1/1     Running             0          26h
    expect: warning
    findings: 2
    says: [Pod db-0 is still pending, Deployment web is stuck in]
  - name: a young fault that will not pass, in a container that a webhook added
    objects:
      - {kind: StatefulSet, metadata: {namespace: shop, name: web}, spec: {template: {spec: {containers: [{name: web}]}}}}
      - kind: Pod
        metadata: {namespace: shop, name: web-0, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: web}]}
        status:
          phase: Pending
          conditions: [{type: Ready, status: "False", lastTransitionTime: ago(1m)}]
          containerStatuses: [{name: tracer, state: {waiting: {reason: InvalidImageName, message: invalid reference format}}}]
      - {kind: MutatingWebhookConfiguration, metadata: {name: tracing}, webhooks: [{name: inject.example.com, rules: [{apiGroups: [""], resources: [pods], operations: [CREATE]}]}]}
    expect: info
    says: [MutatingWebhookConfiguration tracing may have added it]
