# One object of each kind that a description is read for, with the fields that `oc describe` prints.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Namespace
  metadata: {name: shop, labels: {pod-security.kubernetes.io/enforce: restricted}}
  status: {phase: Active}
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-0
    creationTimestamp: "2026-03-01T08:00:00Z"
    labels: {kubernetes.io/hostname: worker-0, node-role.kubernetes.io/worker: ""}
    annotations: {machineconfiguration.openshift.io/state: Done}
  spec:
    unschedulable: true
    podCIDR: 10.128.2.0/23
    providerID: aws:///us-east-1a/i-0a1
    taints:
    - {key: dedicated, value: gpu, effect: NoSchedule}
    - {key: node.kubernetes.io/unschedulable, effect: NoSchedule}
  status:
    addresses:
    - {type: InternalIP, address: 192.0.2.10}
    - {type: Hostname, address: worker-0}
    capacity: {cpu: "4", memory: 16Gi, pods: "250"}
    allocatable: {cpu: 3500m, memory: 15Gi, pods: "250"}
    conditions:
    - {type: DiskPressure, status: "False", reason: KubeletHasNoDiskPressure, message: kubelet has no disk pressure, lastHeartbeatTime: "2026-03-04T09:59:00Z", lastTransitionTime: "2026-03-01T08:00:00Z"}
    - {type: Ready, status: "True", reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: "2026-03-04T09:59:00Z", lastTransitionTime: "2026-03-01T08:01:00Z"}
    nodeInfo: {kubeletVersion: v1.31.6, architecture: amd64, operatingSystem: linux, osImage: RHCOS 418, containerRuntimeVersion: "cri-o://1.31.5", kernelVersion: 5.14.0}
- apiVersion: v1
  kind: Pod
  metadata:
    name: web-6d4cf56db6-x2k9p
    namespace: shop
    creationTimestamp: "2026-03-04T09:00:00Z"
    labels: {app: web, pod-template-hash: 6d4cf56db6}
    annotations: {openshift.io/scc: restricted-v2, note: "two\nlines"}
    ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: web-6d4cf56db6, controller: true}
  spec:
    nodeName: worker-0
    serviceAccountName: web
    priority: 1000
    priorityClassName: shop-high
    runtimeClassName: crun
    nodeSelector: {disk: ssd, zone: a}
    tolerations:
    - {key: dedicated, value: gpu, effect: NoSchedule}
    - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
    - {operator: Exists}
    topologySpreadConstraints:
    - {topologyKey: zone, whenUnsatisfiable: DoNotSchedule, maxSkew: 1, labelSelector: {matchLabels: {app: web}}}
    initContainers:
    - {name: migrate, image: "registry.example.com/shop/migrate:2"}
    containers:
    - name: web
      image: registry.example.com/shop/web:2
      command: [/bin/sh, -c]
      args: ["--listen=:8080", "Mode: fast"]
      ports:
      - {containerPort: 8080, protocol: TCP, name: http}
      - {containerPort: 5353, protocol: UDP}
      resources:
        limits: {memory: 256Mi}
        requests: {cpu: 100m, memory: 128Mi}
      livenessProbe: {httpGet: {path: /healthz, port: 8081, scheme: HTTP}, initialDelaySeconds: 5, timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3}
      readinessProbe: {tcpSocket: {port: http}, timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3}
      startupProbe: {exec: {command: [cat, /tmp/up]}, timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 30}
      envFrom:
      - {configMapRef: {name: settings}}
      - {secretRef: {name: extra, optional: true}, prefix: X_}
      env:
      - {name: DB_URL, value: "postgres://db.shop.svc:5432/shop"}
      - {name: EMPTY}
      - {name: DB_PASSWORD, valueFrom: {secretKeyRef: {name: db, key: password}}}
      - {name: MODE, valueFrom: {configMapKeyRef: {name: settings, key: mode, optional: true}}}
      - {name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}
      volumeMounts:
      - {name: data, mountPath: /data, subPath: web}
      - {name: tls, mountPath: /etc/tls, readOnly: true}
    volumes:
    - {name: data, persistentVolumeClaim: {claimName: data}}
    - {name: tls, secret: {secretName: web-tls}}
    - {name: settings, configMap: {name: settings, optional: true}}
    - {name: scratch, emptyDir: {sizeLimit: 1Gi}}
    - {name: host, hostPath: {path: /var/log}}
    - {name: share, nfs: {server: nfs.example.com, path: /export}}
    - {name: vault, csi: {driver: secrets-store.csi.k8s.io}}
    - name: bundle
      projected:
        sources:
        - {serviceAccountToken: {expirationSeconds: 3607, path: token}}
        - {configMap: {name: kube-root-ca.crt}}
        - {secret: {name: extra, optional: true}}
  status:
    phase: Running
    hostIP: 192.0.2.10
    podIP: 10.128.2.7
    podIPs: [{ip: 10.128.2.7}]
    qosClass: Burstable
    startTime: "2026-03-04T09:00:00Z"
    conditions:
    - {type: Initialized, status: "True"}
    - {type: Ready, status: "False"}
    - {type: PodScheduled, status: "True"}
    initContainerStatuses:
    - {name: migrate, ready: true, restartCount: 0, state: {terminated: {reason: Completed, exitCode: 0, startedAt: "2026-03-04T09:00:02Z", finishedAt: "2026-03-04T09:00:04Z"}}}
    containerStatuses:
    - name: web
      ready: false
      restartCount: 14
      state: {waiting: {reason: CrashLoopBackOff, message: back-off 5m0s}}
      lastState:
        terminated:
          reason: Error
          message: "starting\nUsage:\n  web [flags]\n\nError:  no such mode"
          exitCode: 1
          startedAt: "2026-03-04T09:57:00Z"
          finishedAt: "2026-03-04T09:57:01Z"
- apiVersion: v1
  kind: Event
  metadata: {name: web.1, namespace: shop}
  involvedObject: {apiVersion: v1, kind: Pod, namespace: shop, name: web-6d4cf56db6-x2k9p}
  type: Warning
  reason: BackOff
  message: Back-off restarting failed container web
  count: 250
  source: {component: kubelet}
  firstTimestamp: "2026-03-04T09:01:00Z"
  lastTimestamp: "2026-03-04T09:59:00Z"
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: shop, creationTimestamp: "2026-03-04T09:00:00Z", annotations: {deployment.kubernetes.io/revision: "2"}}
  spec:
    replicas: 2
    selector: {matchLabels: {app: web}, matchExpressions: [{key: tier, operator: NotIn, values: [a, b]}]}
    strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}}
    template: &template
      metadata: {labels: {app: web}}
      spec:
        serviceAccountName: web
        priorityClassName: shop-high
        nodeSelector: {disk: ssd}
        containers:
        - {name: web, image: "registry.example.com/shop/web:2", ports: [{containerPort: 8080, protocol: TCP}]}
        volumes:
        - {name: tls, secret: {secretName: web-tls}}
        - {name: data, persistentVolumeClaim: {claimName: data}}
  status:
    replicas: 1
    updatedReplicas: 1
    unavailableReplicas: 2
    conditions:
    - {type: Available, status: "False", reason: MinimumReplicasUnavailable}
    - {type: Progressing, status: "False", reason: ProgressDeadlineExceeded}
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: web-6d4cf56db6
    namespace: shop
    ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: web, controller: true}
  spec: {replicas: 2, selector: {matchLabels: {app: web}}, template: *template}
  status:
    replicas: 1
    conditions:
    - {type: ReplicaFailure, status: "True", reason: FailedCreate}
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db, namespace: shop, creationTimestamp: "2026-03-04T09:00:00Z"}
  spec:
    replicas: 3
    selector: {matchLabels: {app: db}}
    updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}
    template: *template
    volumeClaimTemplates:
    - metadata: {name: data}
      spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}
  status: {replicas: 1}
- apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: agent, namespace: shop}
  spec: {selector: {matchLabels: {app: agent}}, template: *template}
  status: {desiredNumberScheduled: 3, currentNumberScheduled: 2, updatedNumberScheduled: 2, numberAvailable: 1, numberReady: 1, numberMisscheduled: 0}
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: report-29543210
    namespace: shop
    ownerReferences:
    - {apiVersion: batch/v1, kind: CronJob, name: report, controller: true}
  spec: {parallelism: 1, completions: 1, backoffLimit: 2, activeDeadlineSeconds: 60, suspend: false, selector: {matchLabels: {job: report}}, template: *template}
  status: {startTime: "2026-03-04T09:50:00Z", failed: 3}
- apiVersion: batch/v1
  kind: CronJob
  metadata: {name: report, namespace: shop}
  spec:
    schedule: "*/10 * * * *"
    concurrencyPolicy: Forbid
    suspend: false
    jobTemplate: {spec: {template: *template}}
  status: {lastScheduleTime: "2026-03-04T09:50:00Z"}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: shop, creationTimestamp: "2026-03-04T09:00:00Z"}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    minReplicas: 2
    maxReplicas: 5
    metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}
  status:
    currentReplicas: 2
    desiredReplicas: 0
    conditions:
    - {type: ScalingActive, status: "False", reason: FailedGetResourceMetric, message: "failed to get cpu utilization: missing request for cpu"}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: web, namespace: shop}
  spec: {minAvailable: 2, selector: {matchLabels: {app: web}}}
  status: {disruptionsAllowed: 0, currentHealthy: 0, desiredHealthy: 2, expectedPods: 2}
- apiVersion: v1
  kind: Service
  metadata: {name: web, namespace: shop}
  spec:
    type: NodePort
    clusterIP: 172.30.4.9
    selector: {app: web, tier: front}
    ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080, nodePort: 30080}
    - {name: dns, port: 53, protocol: UDP, targetPort: dns}
- apiVersion: v1
  kind: Endpoints
  metadata: {name: web, namespace: shop}
  subsets:
  - addresses: [{ip: 10.128.2.8}, {ip: 10.128.2.9}]
    notReadyAddresses: [{ip: 10.128.2.7}]
    ports: [{name: http, port: 8080, protocol: TCP}]
- apiVersion: discovery.k8s.io/v1
  kind: EndpointSlice
  metadata: {name: web-7xk2p, namespace: shop, labels: {kubernetes.io/service-name: web}}
  addressType: IPv4
  ports: [{name: http, port: 8080, protocol: TCP}]
  endpoints:
  - {addresses: [10.128.2.7], conditions: {ready: false}, nodeName: worker-0, targetRef: {kind: Pod, name: web-6d4cf56db6-x2k9p}}
  - {addresses: [10.128.2.8], conditions: {ready: true}}
- apiVersion: route.openshift.io/v1
  kind: Route
  metadata: {name: web, namespace: shop, creationTimestamp: "2026-03-04T09:00:00Z"}
  spec:
    host: shop.apps.example.com
    path: /cart
    to: {kind: Service, name: web, weight: 100}
    port: {targetPort: https}
    tls: {termination: edge, insecureEdgeTerminationPolicy: Redirect}
  status:
    ingress:
    - host: shop.apps.example.com
      routerName: default
      conditions:
      - {type: Admitted, status: "False", reason: HostAlreadyClaimed, message: route cart already exposes shop.apps.example.com and is older, lastTransitionTime: "2026-03-04T09:00:00Z"}
- apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata: {name: web, namespace: shop}
  spec:
    ingressClassName: nginx
    defaultBackend: {service: {name: fallback, port: {number: 80}}}
    tls: [{secretName: web-tls, hosts: [shop.example.com]}]
    rules:
    - host: shop.example.com
      http:
        paths:
        - {path: /, backend: {service: {name: web, port: {number: 80}}}}
        - {path: /api, backend: {service: {name: api, port: {name: http}}}}
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata: {name: db, namespace: shop, creationTimestamp: "2026-03-04T09:00:00Z"}
  spec:
    podSelector: {matchLabels: {app: db}}
    policyTypes: [Ingress, Egress]
    ingress:
    - ports: [{port: 5432, protocol: TCP}]
      from:
      - {podSelector: {matchLabels: {app: web}}}
      - {namespaceSelector: {matchLabels: {team: ops}}, podSelector: {}}
      - {ipBlock: {cidr: 192.0.2.0/24, except: [192.0.2.8/32]}}
    - from:
      - {namespaceSelector: {}}
    egress:
    - ports: [{port: 53, protocol: UDP}]
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata: {name: deny, namespace: shop}
  spec: {podSelector: {}, policyTypes: [Ingress]}
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata: {name: v1.widgets.example.com}
  spec: {group: widgets.example.com, version: v1, insecureSkipTLSVerify: true, service: {namespace: shop, name: widgets, port: 443}}
  status:
    conditions:
    - {type: Available, status: "False", reason: MissingEndpoints, message: endpoints for service/widgets in "shop" have no addresses, lastTransitionTime: "2026-03-04T09:10:00Z"}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: guard}
  webhooks:
  - name: pods.guard.example.com
    admissionReviewVersions: [v1]
    clientConfig: {service: {namespace: shop, name: guard, port: 443, path: /check}}
    failurePolicy: Fail
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: shop, team: ops}}
    rules:
    - {apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods]}
    timeoutSeconds: 10
  - name: jobs.guard.example.com
    admissionReviewVersions: [v1]
    clientConfig: {url: "https://guard.example.com/check"}
    failurePolicy: Ignore
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: data, namespace: shop, finalizers: [kubernetes.io/pvc-protection]}
  spec: {storageClassName: fast, volumeName: pv-1, volumeMode: Filesystem, accessModes: [ReadWriteOnce]}
  status: {phase: Bound, accessModes: [ReadWriteOnce], capacity: {storage: 5Gi}}
- apiVersion: v1
  kind: PersistentVolume
  metadata: {name: pv-1}
  spec:
    storageClassName: fast
    capacity: {storage: 5Gi}
    accessModes: [ReadWriteOnce, ReadOnlyMany]
    persistentVolumeReclaimPolicy: Retain
    volumeMode: Filesystem
    claimRef: {namespace: shop, name: data}
    csi: {driver: ebs.csi.aws.com, volumeHandle: vol-1}
    nodeAffinity:
      required:
        nodeSelectorTerms:
        - matchExpressions: [{key: zone, operator: In, values: [a, b]}, {key: disk, operator: Exists}]
  status: {phase: Bound}
- apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata: {name: fast, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
  provisioner: ebs.csi.aws.com
  parameters: {type: gp3}
  reclaimPolicy: Delete
  allowVolumeExpansion: true
  volumeBindingMode: WaitForFirstConsumer
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: compute, namespace: shop}
  spec: {hard: {pods: "4", limits.memory: 1Gi}}
  status: {hard: {pods: "4", limits.memory: 1Gi}, used: {pods: "4", limits.memory: 256Mi}}
- apiVersion: v1
  kind: LimitRange
  metadata: {name: bounds, namespace: shop}
  spec:
    limits:
    - {type: Container, max: {cpu: "2", memory: 1Gi}, min: {memory: 16Mi}, default: {memory: 256Mi}, defaultRequest: {memory: 64Mi}}
    - {type: Pod, max: {cpu: "4"}}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata: {name: reader, namespace: shop}
  rules:
  - {apiGroups: [apps], resources: [deployments/scale], verbs: [get, list]}
  - {apiGroups: [""], resources: [secrets], resourceNames: [db], verbs: [get]}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: reader, namespace: shop}
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}
  subjects:
  - {kind: ServiceAccount, name: web, namespace: shop}
  - {kind: Group, name: ops}
- apiVersion: v1
  kind: ServiceAccount
  metadata: {name: web, namespace: shop}
  imagePullSecrets: [{name: registry}, {name: db}]
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings, namespace: shop}
  data: {mode: fast, app.yaml: "Name:  shop\nport: 8080"}
- apiVersion: v1
  kind: Secret
  metadata: {name: db, namespace: shop}
  type: Opaque
  data: {password: bm90LXJlYWw=, user: c2hvcA==}
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata: {name: shop-high}
  value: 1000
  preemptionPolicy: Never
- apiVersion: config.openshift.io/v1
  kind: ClusterOperator
  metadata: {name: dns, creationTimestamp: "2026-03-01T08:00:00Z"}
  spec: {}
  status:
    conditions:
    - {type: Degraded, status: "True", reason: DNSDegraded, message: "OneDegraded: first\nTwoDegraded: second", lastTransitionTime: "2026-03-04T09:20:00Z"}
    - {type: Available, status: "True", lastTransitionTime: "2026-03-01T08:10:00Z"}
    - {type: Progressing, status: "False", message: All is well, lastTransitionTime: "2026-03-01T08:10:00Z"}
    relatedObjects:
    - {group: "", name: openshift-dns, resource: namespaces}
    - {group: apps, name: dns-default, namespace: openshift-dns, resource: daemonsets}
    versions: [{name: operator, version: 4.18.3}]
- apiVersion: widgets.example.com/v1
  kind: Widget
  metadata:
    name: blue
    namespace: shop
    generation: 3
    finalizers: [widgets.example.com/cleanup]
    ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: web, controller: true}
  spec: {clusterID: c1, tlsSecretName: web-tls, podCIDR: 10.0.0.0/8, replicas: 2, hosts: [a.example.com, "b: c"], storage_class: fast}
  status:
    observedGeneration: 2
    phase: Failed
    conditions:
    - {type: Ready, status: "False", reason: NoBucket, message: bucket blue does not exist}
