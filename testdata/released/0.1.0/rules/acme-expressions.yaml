# Fires only if every variable and function gives what it should. It names every well-known kind.
format: 1
id: acme-expressions
title: Every expression holds
severity: info
role: safety-net
explanation: It is no fault.
remedy: Nothing.
reads: [
  Pod, Node, Namespace, Event, ConfigMap, Secret, Service, Endpoints, ServiceAccount, PersistentVolume,
  PersistentVolumeClaim, ReplicationController, ResourceQuota, LimitRange, Deployment, ReplicaSet, DaemonSet,
  StatefulSet, Job, CronJob, HorizontalPodAutoscaler, PodDisruptionBudget, Lease, EndpointSlice,
  NetworkPolicy, Ingress, ClusterRole, ClusterRoleBinding, Role, RoleBinding, CertificateSigningRequest,
  APIService, CustomResourceDefinition, MutatingWebhookConfiguration, ValidatingWebhookConfiguration,
  StorageClass, VolumeAttachment, CSIDriver, CSINode, ClusterVersion, ClusterOperator, Infrastructure,
  Network, Proxy, FeatureGate, DNS, OAuth, APIServer, Authentication, Image, Scheduler, OperatorHub,
  ImageDigestMirrorSet, Etcd, KubeAPIServer, KubeControllerManager, KubeScheduler, OpenShiftAPIServer,
  IngressController, ImageContentSourcePolicy, Config, ImagePruner, MachineConfigPool, MachineConfig,
  ControllerConfig, KubeletConfig, ContainerRuntimeConfig, Machine, MachineSet, MachineHealthCheck,
  ControlPlaneMachineSet, CredentialsRequest, PodNetworkConnectivityCheck, Route, DeploymentConfig,
  OAuthClient, SecurityContextConstraints, ClusterServiceVersion, Subscription, InstallPlan, CatalogSource,
  OperatorGroup
  ]

select:
  - objects: Deployment
    let:
      words: "' b,a,b '.trim().split(',')"
      facts: >-
        cluster.version == '4.16.2' && cluster.target == '4.17.0' && cluster.platform == 'AWS'
        && cluster.updating && !cluster.installing && !cluster.singleNode
      variables: >-
        kind == 'Deployment' && name == 'web' && origin == workload && resource == 'deployment/web'
        && now > timestamp('2020-01-01T00:00:00Z')
      absence: object.spec.paused == false && !has(object.spec.paused) && object.spec.paused == null
      lookups: >-
        age(object.metadata.creationTimestamp) > duration('15m')
        && condition('Available').status == 'True'
        && get('Node', 'worker-1').condition('Ready').status == 'True'
        && get('ConfigMap', namespace, 'settings').data.mode == 'fast'
        && isAbsent('Node', 'worker-9') && isAbsent('ConfigMap', namespace, 'other')
        && size(objects('Node')) == 2 && size(objects('ConfigMap', namespace)) == 1
        && isPlatform('openshift-etcd') && !isPlatform(namespace) && firstOf('', name) == 'web'
      strings: >-
        name.matches('^w') && 'cog 7'.extract(r'(\d)') == '7' && name.contains('e')
        && name.startsWith('w') && name.endsWith('b') && name.replace('e', 'o') == 'wob'
        && name.substring(1) == 'eb' && name.upperAscii().lowerAscii() == name
        && 'aba'.indexOf('a') == 0 && 'aba'.lastIndexOf('a') == 2
      lists: >-
        words.exists(word, word == 'a') && words.exists_one(word, word == 'a')
        && words.all(word, size(word) == 1) && words.filter(word, word == 'b').map(word, word + '!').join('') == 'b!b!'
        && words.distinct().sort().join('-') == 'a-b' && size([[1], [2, 3]].flatten().slice(0, 2)) == 2 && 'a' in words
      numbers: int('2') * 3 % 4 == object.spec.replicas && uint(2) == 2u && double(1) / 2.0 < 1.0 && string(2) == '2'
    when: facts && variables && absence && lookups && strings && lists && numbers
    evidence:
      - {field: object.spec.replicas, label: here}
    finding:
      title: The words are {{ words }}

tests:
  - name: all hold
    version: 4.16.2
    updating_to: 4.17.0
    objects:
      - kind: Deployment
        metadata: {name: web, namespace: shop, creationTimestamp: ago(1h)}
        spec: {replicas: 2}
        status: {conditions: [{type: Available, status: "True"}]}
      - {kind: Infrastructure, metadata: {name: cluster}, status: {platformStatus: {type: AWS}}}
      - {kind: Node, metadata: {name: worker-1}, status: {conditions: [{type: Ready, status: "True"}]}}
      - {kind: Node, metadata: {name: worker-2}}
      - {kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {mode: fast}}
    expect: info
    says: ["b, a and b"]
  - name: they do not
    objects:
      - {kind: Deployment, metadata: {name: other, namespace: shop}, spec: {replicas: 2, paused: true}}
    expect: quiet
