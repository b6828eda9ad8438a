# One change of each kind that objects keep on record.
apiVersion: v1
kind: List
items:
  - apiVersion: config.openshift.io/v1
    kind: ClusterVersion
    metadata: {name: version}
    status:
      history:
        - {version: 4.18.2, state: Completed, startedTime: "2025-06-15T10:00:00Z"}
        - {version: 4.18.1, state: Completed, startedTime: "2025-06-01T10:00:00Z"}
  - {apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool, metadata: {name: worker, uid: pool}}
  - apiVersion: machineconfiguration.openshift.io/v1
    kind: MachineConfig
    metadata:
      name: rendered-worker-a
      creationTimestamp: "2025-06-01T10:00:00Z"
      ownerReferences: [{kind: MachineConfigPool, name: worker, uid: pool}]
    spec: {config: {storage: {files: [{path: /etc/chrony.conf, mode: 420}, {path: /etc/motd, mode: 420}]}}}
  - apiVersion: machineconfiguration.openshift.io/v1
    kind: MachineConfig
    metadata:
      name: rendered-worker-b
      creationTimestamp: "2025-06-15T10:10:00Z"
      ownerReferences: [{kind: MachineConfigPool, name: worker, uid: pool}]
    spec: {config: {storage: {files: [{path: /etc/motd, mode: 420}, {path: /etc/chrony.conf, mode: 384}]}}}
  - {apiVersion: operator.openshift.io/v1, kind: KubeAPIServer, metadata: {name: cluster}}
  - apiVersion: v1
    kind: ConfigMap
    metadata: {namespace: openshift-kube-apiserver, name: revision-status-2, creationTimestamp: "2025-06-15T10:20:00Z"}
    data: {revision: "2", reason: configmap/config has changed}
  - apiVersion: v1
    kind: ConfigMap
    metadata: {namespace: openshift-kube-apiserver, name: config-1}
    data: {config.yaml: '{"servingInfo":{"minTLSVersion":"VersionTLS12"},"kind":"KubeAPIServerConfig"}', hosts: "a\nb\nc"}
  - apiVersion: v1
    kind: ConfigMap
    metadata: {namespace: openshift-kube-apiserver, name: config-2}
    data: {config.yaml: '{"servingInfo":{"minTLSVersion":"VersionTLS13"},"kind":"KubeAPIServerConfig"}', hosts: "a\nx\nc"}
  - {apiVersion: apps/v1, kind: DaemonSet, metadata: {namespace: shop, name: agent, uid: agent}}
  - apiVersion: apps/v1
    kind: ControllerRevision
    metadata:
      namespace: shop
      name: agent-1
      creationTimestamp: "2025-06-01T10:00:00Z"
      ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: agent}]
    revision: 1
    data: {spec: {template: {$patch: replace, spec: {containers: [{name: agent, env: [{name: DB_PASSWORD, value: ZqOld7Secret}]}]}}}}
  - apiVersion: apps/v1
    kind: ControllerRevision
    metadata:
      namespace: shop
      name: agent-2
      creationTimestamp: "2025-06-15T10:30:00Z"
      ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: agent}]
    revision: 2
    data: {spec: {template: {$patch: replace, spec: {containers: [{name: agent, env: [{name: DB_PASSWORD, value: ZqNew8Secret}]}]}}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      namespace: shop
      name: web
      creationTimestamp: "2025-06-01T10:00:00Z"
      managedFields:
        - manager: kubectl-set
          operation: Update
          time: "2025-06-15T11:00:00Z"
          fieldsV1: {"f:spec": {"f:template": {"f:spec": {"f:containers": {'k:{"name":"web"}': {"f:image": {}}}}}}}
        - manager: kube-controller-manager
          operation: Update
          subresource: status
          time: "2025-06-15T11:00:09Z"
          fieldsV1: {"f:status": {"f:replicas": {}}}
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      namespace: shop
      name: web-a
      creationTimestamp: "2025-06-01T10:00:00Z"
      annotations: {deployment.kubernetes.io/revision: "1"}
      ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, controller: true}]
    spec: {replicas: 0, template: {metadata: {labels: {pod-template-hash: a}}, spec: {containers: [{name: web, image: "web:1"}]}}}
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      namespace: shop
      name: web-b
      creationTimestamp: "2025-06-15T11:00:00Z"
      annotations: {deployment.kubernetes.io/revision: "2"}
      ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, controller: true}]
    spec: {replicas: 2, template: {metadata: {labels: {pod-template-hash: b}}, spec: {containers: [{name: web, image: "web:2"}]}}}
