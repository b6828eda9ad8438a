tests:
  - name: a volume's Secret is not in the whole list
    objects:
      - &waiting
        kind: Pod
        metadata: {namespace: shop, name: web-0}
        spec: {nodeName: worker-1, volumes: [{name: tls, secret: {secretName: web-tls, items: [{key: ca.crt, path: ca}]}}]}
        status: &pending {phase: Pending, conditions: [{type: Ready, status: "False", lastTransitionTime: ago(20m)}]}
      - {kind: Secret, metadata: {namespace: shop, name: other}}
    expect: error
    subject: Secret shop/web-tls
    cites: ["secretName: web-tls"]
  - name: Secrets were not collected
    objects: [*waiting]
    expect: quiet
  - name: the kubelet says so itself
    objects: [*waiting]
    events: [{about: Pod/shop/web-0, reason: FailedMount, count: 9, message: 'MountVolume.SetUp failed for volume "tls" : secret "web-tls" not found'}]
    expect: error
  - name: the Secret lacks the key
    objects: [*waiting, {kind: Secret, metadata: {namespace: shop, name: web-tls}, data: {tls.crt: eA==}}]
    expect: error
    says: [lacks the key ca.crt, Its keys are tls.crt]
  - name: an optional reference
    objects:
      - kind: Pod
        metadata: {namespace: shop, name: web-0}
        spec: {containers: [{name: web, envFrom: [{secretRef: {name: extras, optional: true}}]}], imagePullSecrets: [{name: unused}]}
        status: *pending
      - {kind: Secret, metadata: {namespace: shop, name: other}}
    expect: quiet
  - name: a pull is refused, and the pull secret is gone
    objects:
      - kind: Pod
        metadata: {namespace: shop, name: web-0}
        spec: {imagePullSecrets: [{name: quay-login}]}
        status: *pending
      - {kind: Secret, metadata: {namespace: shop, name: other}}
    events: [{about: Pod/shop/web-0, reason: Failed, count: 9, message: 'Failed to pull image "quay.io/shop/web:1": unauthorized: access to the requested resource is not authorized'}]
    expect: error
    subject: Secret shop/quay-login
  - name: a workload gets no pods without its PriorityClass
    objects:
      - {kind: Deployment, metadata: {namespace: shop, name: web}, spec: {replicas: 2, template: {spec: {priorityClassName: gold}}}, status: {unavailableReplicas: 2}}
      - {kind: PriorityClass, metadata: {name: silver}}
    expect: error
    says: ["PriorityClass gold does not exist, so Deployment shop/web gets no pods"]
  - name: a claim names no class that exists
    objects:
      - {kind: PersistentVolumeClaim, metadata: {namespace: shop, name: data, creationTimestamp: ago(1h)}, spec: {storageClassName: fast}, status: {phase: Pending}}
      - {kind: StorageClass, metadata: {name: standard}}
    expect: warning
    subject: StorageClass fast
    says: [a new PersistentVolumeClaim]
    never_says: [edit persistentvolumeclaim]
  - name: a route leads nowhere
    objects:
      - {kind: Route, metadata: {namespace: shop, name: web}, spec: {to: {kind: Service, name: wbe}}}
      - {kind: Service, metadata: {namespace: shop, name: web}}
    expect: warning
    says: [Route shop/web has no backend]
  - name: a custom resource complains of what it names
    objects:
      - apiVersion: example.com/v1
        kind: Mailer
        metadata: {namespace: shop, name: post}
        spec: {smtp: {passwordSecretRef: {name: smtp-login}}}
        status: {conditions: [{type: Ready, status: "False", reason: Failed, message: cannot read smtp-login, lastTransitionTime: ago(1h)}]}
      - {kind: Secret, metadata: {namespace: shop, name: other}}
      - {kind: Service, metadata: {namespace: shop, name: web}}
    expect: error
    subject: Secret shop/smtp-login
