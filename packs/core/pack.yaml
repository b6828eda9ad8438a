format: 1
name: core
title: OpenShift
covers: >-
  The platform itself: updates and installs, the control plane, nodes and machines, workloads, images,
  the network, storage, monitoring and installed operators. The checks that are written in Rust belong to it too.

areas:
  - {name: update, heading: Cluster version and updates}
  - {name: operators, heading: Operators in general}
  - {name: etcd, heading: etcd}
  - {name: apiserver, heading: 'API server, aggregation and webhooks'}
  - {name: auth, heading: 'RBAC, SCC, authentication and OAuth'}
  - {name: certificates, heading: Certificates and CSRs}
  - {name: nodes, heading: 'Nodes, kubelet and CRI-O', speakers: [Node]}
  - {name: machine-config, heading: Machine config, speakers: [MachineConfigPool, Node]}
  - {name: machines, heading: Machine API and cloud, speakers: [Machine]}
  - {name: workloads, heading: Scheduling and workloads, speakers: [Pod, Deployment]}
  - {name: images, heading: 'Images, registry and mirrors', speakers: [Pod, Deployment]}
  - {name: network, heading: 'Network, DNS, ingress and proxy'}
  - {name: storage, heading: Storage}
  - {name: monitoring, heading: Monitoring}
  - {name: olm, heading: Operator Lifecycle Manager, speakers: [ClusterServiceVersion, Subscription]}
  - {name: install, heading: Install and bootstrap}
  - {name: other, heading: Other}

operators:
  - {name: cloud-controller-manager, component: Cloud Compute / Cloud Controller Manager, layer: nodes, namespaces: [openshift-cloud-controller-manager]}
  - {name: machine-approver, component: Cloud Compute / Machine CSR Approver, layer: nodes, namespaces: [openshift-cluster-machine-approver]}
  - {name: etcd, component: Etcd, layer: etcd, namespaces: [openshift-etcd]}
  - {name: kube-apiserver, component: kube-apiserver, layer: api-server, namespaces: [openshift-kube-apiserver]}
  - {name: kube-controller-manager, component: kube-controller-manager, layer: controllers, namespaces: [openshift-kube-controller-manager]}
  - {name: kube-scheduler, component: kube-scheduler, layer: controllers, namespaces: [openshift-kube-scheduler]}
  - {name: config-operator, component: config-operator, layer: controllers, namespaces: [openshift-config-operator], beside_operands: true}
  - {name: cloud-credential, component: Cloud Credential Operator, layer: controllers, namespaces: [openshift-cloud-credential], beside_operands: true}
  - {name: network, component: Networking / cluster-network-operator, layer: network, namespaces: [openshift-network, openshift-ovn-kubernetes, openshift-sdn, openshift-multus, openshift-network-diagnostics, openshift-network-node-identity, openshift-cloud-network-config-controller, openshift-kuryr]}
  - {name: dns, component: Networking / DNS, layer: services, namespaces: [openshift-dns]}
  - {name: service-ca, component: service-ca, layer: services, namespaces: [openshift-service-ca]}
  - {name: machine-api, component: Cloud Compute / Machine API Providers, layer: services, namespaces: [openshift-machine-api]}
  - {name: machine-config, component: Machine Config Operator, layer: services, namespaces: [openshift-machine-config], beside_operands: true}
  - {name: storage, component: Storage, layer: services, namespaces: [openshift-cluster-storage, openshift-cluster-csi-drivers, openshift-manila-csi-driver], beside_operands: true}
  - {name: csi-snapshot-controller, component: Storage, layer: services}
  - {name: openshift-apiserver, component: openshift-apiserver, layer: aggregated-apis, namespaces: [openshift-apiserver]}
  - {name: ingress, component: Networking / router, layer: ingress, namespaces: [openshift-ingress, openshift-ingress-canary]}
  - {name: authentication, component: apiserver-auth, layer: authentication, namespaces: [openshift-authentication, openshift-oauth-apiserver]}
  - {name: openshift-controller-manager, component: openshift-controller-manager / controller-manager, layer: applications, namespaces: [openshift-controller-manager, openshift-route-controller-manager]}
  - {name: console, component: Management Console, layer: applications, namespaces: [openshift-console]}
  - {name: monitoring, component: Monitoring, layer: applications, namespaces: [openshift-monitoring, openshift-user-workload-monitoring]}
  - {name: image-registry, component: Image Registry, layer: applications, namespaces: [openshift-image-registry]}
  - {name: openshift-samples, component: Samples Operator, layer: applications, namespaces: [openshift-cluster-samples]}
  - {name: insights, component: Insights Operator, layer: applications, namespaces: [openshift-insights]}
  - {name: node-tuning, component: Node Tuning Operator, layer: applications, namespaces: [openshift-cluster-node-tuning], beside_operands: true}
  - {name: kube-storage-version-migrator, component: kube-storage-version-migrator, layer: applications, namespaces: [openshift-kube-storage-version-migrator]}
  - {name: operator-lifecycle-manager-packageserver, component: OLM, layer: applications, namespaces: [openshift-operator-lifecycle-manager]}
  - {name: operator-lifecycle-manager, component: OLM, layer: applications}
  - {name: operator-lifecycle-manager-catalog, component: OLM, layer: applications}
  - {name: olm, component: OLM, layer: applications, namespaces: [openshift-cluster-olm, openshift-catalogd, openshift-operator-controller]}
  - {name: marketplace, component: OLM / OperatorHub, layer: applications, namespaces: [openshift-marketplace]}
  - {name: cluster-autoscaler, component: Cluster Autoscaler, layer: applications}
  - {name: control-plane-machine-set, component: Cloud Compute / ControlPlaneMachineSet, layer: applications}
  - {name: baremetal, component: Bare Metal Hardware Provisioning / cluster-baremetal-operator, layer: applications}

telltales:
  - of: operator etcd
    phrases: ['etcdserver:', ':2379', 'etcdmembers', 'etcd cluster has quorum', 'mvcc: database space']
  - of: operator kube-apiserver
    phrases: [':6443', '172.30.0.1:443', 'unable to return a response in the time allotted', 'too many requests, please try again', 'kube-apiserver oauth endpoint', 'need at least 3 kube-apiservers']
  - of: operator network
    phrases: ['failed to create pod network sandbox', 'networkpluginnotready', 'no cni configuration file', 'network is not ready']
  - of: operator dns
    phrases: ['172.30.0.10:53', '::a]:53']
  - of: operator service-ca
    phrases: ['serving-cert', 'service-ca']
  - of: operator cloud-credential
    phrases: ['cloud-credentials', 'credentials secret']
  - of: operator openshift-apiserver
    phrases: ['route.openshift.io', 'image.openshift.io', 'project.openshift.io', 'template.openshift.io']
  - of: operator ingress
    phrases: ['.apps.', 'route not yet available', 'is not admitted', 'functional ingress', 'router-certs', 'default-ingress-cert']
  - of: operator authentication
    phrases: ['oauth.openshift.io', 'oauth-openshift', 'user.openshift.io', 'oauth-serving-cert']
  - of: operator machine-api
    phrases: ['machine-api not ready', 'machine api operator']
  - of: all-nodes
    phrases: ['daemonset', 'dns pods', 'had untolerated taint {node.kubernetes.io/', 'had taint {node.kubernetes.io/', 'syncrequiredmachineconfigpools', 'node(s) were unschedulable', 'dns default is degraded', 'node-resolver', 'node-exporter', 'unavailable nodes']
  - of: all-masters
    phrases: ['available replica(s)', 'requested instances are unavailable', 'missing operand on node']
  - of: capacity
    phrases: ['nodes are available', 'sufficient worker nodes', 'schedulable and ready node', 'pods are not scheduled', 'minimum worker replica count']
  - of: image-pulls
    phrases: ['imagepullbackoff', 'errimagepull', 'back-off pulling image', 'unable to download and prepare the update']
  - of: discovery
    phrases: ['complete list of server apis', 'discovery failed for some groups']
