//! The well-known kinds. Any other kind is indexed too; these are the ones that code names, and
//! that can be told from a path when an object lacks its `kind`.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::{Kind, Reach};

pub(crate) struct Known {
    pub(crate) kind: &'static Kind,
    pub(crate) plural: &'static str,
    pub(crate) reach: Reach,
}

pub(crate) fn known(group: &str, name: &str) -> Option<&'static Known> {
    static BY_NAME: LazyLock<HashMap<&str, Vec<&Known>>> = LazyLock::new(|| {
        let mut by_name: HashMap<&str, Vec<&Known>> = HashMap::default();
        for known in KNOWN {
            by_name.entry(known.kind.name()).or_default().push(known);
        }
        by_name
    });
    let mut named = BY_NAME.get(name)?.iter().copied();
    named.find(|known| known.kind.is_in(group))
}

macro_rules! known_kinds {
    ($($group:literal { $($item:ident $name:literal $plural:literal $reach:ident,)* })*) => {
        $($(pub static $item: Kind = Kind::new($group, $name);)*)*

        /// Where two groups share a name, the one that `oc` prefers comes first.
        pub(crate) static KNOWN: &[Known] =
            &[$($(Known { kind: &$item, plural: $plural, reach: Reach::$reach },)*)*];
    };
}

known_kinds! {
    "" {
        POD "Pod" "pods" Namespace,
        NODE "Node" "nodes" Cluster,
        NAMESPACE "Namespace" "namespaces" Cluster,
        EVENT "Event" "events" Namespace,
        CONFIG_MAP "ConfigMap" "configmaps" Namespace,
        SECRET "Secret" "secrets" Namespace,
        SERVICE "Service" "services" Namespace,
        ENDPOINTS "Endpoints" "endpoints" Namespace,
        SERVICE_ACCOUNT "ServiceAccount" "serviceaccounts" Namespace,
        PERSISTENT_VOLUME "PersistentVolume" "persistentvolumes" Cluster,
        PERSISTENT_VOLUME_CLAIM "PersistentVolumeClaim" "persistentvolumeclaims" Namespace,
        REPLICATION_CONTROLLER "ReplicationController" "replicationcontrollers" Namespace,
        RESOURCE_QUOTA "ResourceQuota" "resourcequotas" Namespace,
        LIMIT_RANGE "LimitRange" "limitranges" Namespace,
    }
    "apps" {
        DEPLOYMENT "Deployment" "deployments" Namespace,
        REPLICA_SET "ReplicaSet" "replicasets" Namespace,
        DAEMON_SET "DaemonSet" "daemonsets" Namespace,
        STATEFUL_SET "StatefulSet" "statefulsets" Namespace,
    }
    "batch" {
        JOB "Job" "jobs" Namespace,
        CRON_JOB "CronJob" "cronjobs" Namespace,
    }
    "autoscaling" {
        HORIZONTAL_POD_AUTOSCALER "HorizontalPodAutoscaler" "horizontalpodautoscalers" Namespace,
    }
    "policy" {
        POD_DISRUPTION_BUDGET "PodDisruptionBudget" "poddisruptionbudgets" Namespace,
    }
    "coordination.k8s.io" {
        LEASE "Lease" "leases" Namespace,
    }
    "discovery.k8s.io" {
        ENDPOINT_SLICE "EndpointSlice" "endpointslices" Namespace,
    }
    "networking.k8s.io" {
        NETWORK_POLICY "NetworkPolicy" "networkpolicies" Namespace,
        INGRESS "Ingress" "ingresses" Namespace,
        INGRESS_CLASS "IngressClass" "ingressclasses" Cluster,
    }
    "node.k8s.io" {
        RUNTIME_CLASS "RuntimeClass" "runtimeclasses" Cluster,
    }
    "scheduling.k8s.io" {
        PRIORITY_CLASS "PriorityClass" "priorityclasses" Cluster,
    }
    "rbac.authorization.k8s.io" {
        CLUSTER_ROLE "ClusterRole" "clusterroles" Cluster,
        CLUSTER_ROLE_BINDING "ClusterRoleBinding" "clusterrolebindings" Cluster,
        ROLE "Role" "roles" Namespace,
        ROLE_BINDING "RoleBinding" "rolebindings" Namespace,
    }
    "certificates.k8s.io" {
        CERTIFICATE_SIGNING_REQUEST "CertificateSigningRequest" "certificatesigningrequests" Cluster,
    }
    "apiregistration.k8s.io" {
        API_SERVICE "APIService" "apiservices" Cluster,
    }
    "apiextensions.k8s.io" {
        CUSTOM_RESOURCE_DEFINITION "CustomResourceDefinition" "customresourcedefinitions" Cluster,
    }
    "admissionregistration.k8s.io" {
        MUTATING_WEBHOOK_CONFIGURATION "MutatingWebhookConfiguration" "mutatingwebhookconfigurations" Cluster,
        VALIDATING_WEBHOOK_CONFIGURATION "ValidatingWebhookConfiguration" "validatingwebhookconfigurations" Cluster,
    }
    "storage.k8s.io" {
        STORAGE_CLASS "StorageClass" "storageclasses" Cluster,
        VOLUME_ATTACHMENT "VolumeAttachment" "volumeattachments" Cluster,
        CSI_DRIVER "CSIDriver" "csidrivers" Cluster,
        CSI_NODE "CSINode" "csinodes" Cluster,
    }
    "config.openshift.io" {
        CLUSTER_VERSION "ClusterVersion" "clusterversions" Cluster,
        CLUSTER_OPERATOR "ClusterOperator" "clusteroperators" Cluster,
        INFRASTRUCTURE "Infrastructure" "infrastructures" Cluster,
        NETWORK_CONFIG "Network" "networks" Cluster,
        PROXY "Proxy" "proxies" Cluster,
        FEATURE_GATE "FeatureGate" "featuregates" Cluster,
        DNS_CONFIG "DNS" "dnses" Cluster,
        INGRESS_CONFIG "Ingress" "ingresses" Cluster,
        OAUTH "OAuth" "oauths" Cluster,
        API_SERVER "APIServer" "apiservers" Cluster,
        AUTHENTICATION_CONFIG "Authentication" "authentications" Cluster,
        IMAGE_CONFIG "Image" "images" Cluster,
        SCHEDULER "Scheduler" "schedulers" Cluster,
        OPERATOR_HUB "OperatorHub" "operatorhubs" Cluster,
        IMAGE_DIGEST_MIRROR_SET "ImageDigestMirrorSet" "imagedigestmirrorsets" Cluster,
    }
    "operator.openshift.io" {
        ETCD "Etcd" "etcds" Cluster,
        KUBE_API_SERVER "KubeAPIServer" "kubeapiservers" Cluster,
        KUBE_CONTROLLER_MANAGER "KubeControllerManager" "kubecontrollermanagers" Cluster,
        KUBE_SCHEDULER "KubeScheduler" "kubeschedulers" Cluster,
        OPENSHIFT_API_SERVER "OpenShiftAPIServer" "openshiftapiservers" Cluster,
        INGRESS_CONTROLLER "IngressController" "ingresscontrollers" Namespace,
        IMAGE_CONTENT_SOURCE_POLICY "ImageContentSourcePolicy" "imagecontentsourcepolicies" Cluster,
    }
    "imageregistry.operator.openshift.io" {
        IMAGE_REGISTRY_CONFIG "Config" "configs" Cluster,
        IMAGE_PRUNER "ImagePruner" "imagepruners" Cluster,
    }
    "machineconfiguration.openshift.io" {
        MACHINE_CONFIG_POOL "MachineConfigPool" "machineconfigpools" Cluster,
        MACHINE_CONFIG "MachineConfig" "machineconfigs" Cluster,
        CONTROLLER_CONFIG "ControllerConfig" "controllerconfigs" Cluster,
        KUBELET_CONFIG "KubeletConfig" "kubeletconfigs" Cluster,
        CONTAINER_RUNTIME_CONFIG "ContainerRuntimeConfig" "containerruntimeconfigs" Cluster,
    }
    "machine.openshift.io" {
        MACHINE "Machine" "machines" Namespace,
        MACHINE_SET "MachineSet" "machinesets" Namespace,
        MACHINE_HEALTH_CHECK "MachineHealthCheck" "machinehealthchecks" Namespace,
        CONTROL_PLANE_MACHINE_SET "ControlPlaneMachineSet" "controlplanemachinesets" Namespace,
    }
    "cloudcredential.openshift.io" {
        CREDENTIALS_REQUEST "CredentialsRequest" "credentialsrequests" Namespace,
    }
    "controlplane.operator.openshift.io" {
        POD_NETWORK_CONNECTIVITY_CHECK "PodNetworkConnectivityCheck" "podnetworkconnectivitychecks" Namespace,
    }
    "scheduling.k8s.io" {
    }
    "node.k8s.io" {
    }
    "k8s.cni.cncf.io" {
        NETWORK_ATTACHMENT_DEFINITION "NetworkAttachmentDefinition" "network-attachment-definitions" Namespace,
    }
    "metal3.io" {
        BARE_METAL_HOST "BareMetalHost" "baremetalhosts" Namespace,
    }
    "route.openshift.io" {
        ROUTE "Route" "routes" Namespace,
    }
    "build.openshift.io" {
        BUILD "Build" "builds" Namespace,
        BUILD_CONFIG "BuildConfig" "buildconfigs" Namespace,
    }
    "apps.openshift.io" {
        DEPLOYMENT_CONFIG "DeploymentConfig" "deploymentconfigs" Namespace,
    }
    "oauth.openshift.io" {
        OAUTH_CLIENT "OAuthClient" "oauthclients" Cluster,
    }
    "security.openshift.io" {
        SECURITY_CONTEXT_CONSTRAINTS "SecurityContextConstraints" "securitycontextconstraints" Cluster,
    }
    "operators.coreos.com" {
        CLUSTER_SERVICE_VERSION "ClusterServiceVersion" "clusterserviceversions" Namespace,
        SUBSCRIPTION "Subscription" "subscriptions" Namespace,
        INSTALL_PLAN "InstallPlan" "installplans" Namespace,
        CATALOG_SOURCE "CatalogSource" "catalogsources" Namespace,
        OPERATOR_GROUP "OperatorGroup" "operatorgroups" Namespace,
    }
}

/// The short names that an API server tells `oc`, each with its plural.
#[rustfmt::skip]
pub const SHORT_NAMES: &[(&str, &str)] = &[
    ("bc", "buildconfigs"), ("bmh", "baremetalhosts"), ("catsrc", "catalogsources"),
    ("cj", "cronjobs"), ("cm", "configmaps"), ("co", "clusteroperators"),
    ("crd", "customresourcedefinitions"), ("crds", "customresourcedefinitions"),
    ("csr", "certificatesigningrequests"), ("csv", "clusterserviceversions"),
    ("csvs", "clusterserviceversions"), ("ctrcfg", "containerruntimeconfigs"),
    ("dc", "deploymentconfigs"), ("deploy", "deployments"), ("ds", "daemonsets"),
    ("eip", "egressips"), ("ep", "endpoints"), ("ev", "events"), ("hpa", "horizontalpodautoscalers"),
    ("icsp", "imagecontentsourcepolicies"), ("idms", "imagedigestmirrorsets"),
    ("ing", "ingresses"), ("ip", "installplans"), ("is", "imagestreams"),
    ("istag", "imagestreamtags"), ("itms", "imagetagmirrorsets"),
    ("limits", "limitranges"), ("ma", "machineautoscalers"),
    ("mc", "machineconfigs"), ("mcp", "machineconfigpools"), ("mhc", "machinehealthchecks"),
    ("mhcs", "machinehealthchecks"), ("net-attach-def", "network-attachment-definitions"),
    ("netpol", "networkpolicies"), ("no", "nodes"),
    ("ns", "namespaces"), ("og", "operatorgroups"), ("pc", "priorityclasses"),
    ("pdb", "poddisruptionbudgets"), ("po", "pods"), ("pv", "persistentvolumes"),
    ("pvc", "persistentvolumeclaims"), ("quota", "resourcequotas"),
    ("rc", "replicationcontrollers"), ("rs", "replicasets"), ("sa", "serviceaccounts"),
    ("sc", "storageclasses"), ("scc", "securitycontextconstraints"), ("sts", "statefulsets"),
    ("sub", "subscriptions"), ("subs", "subscriptions"), ("svc", "services"),
];

pub fn all() -> impl Iterator<Item = &'static Kind> {
    KNOWN.iter().map(|known| known.kind)
}

pub fn plural_for_short_name(word: &str) -> Option<&'static str> {
    let found = SHORT_NAMES.iter().find(|(short, _)| *short == word);
    found.map(|(_, plural)| *plural)
}
