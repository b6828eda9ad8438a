//! The platform's parts: who owns each, where it runs, and what it rests on.

/// A level in the order of dependence. A failure explains failures in later layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// Hosts, disks, clocks, outside DNS, load balancers, proxies, mirrors and the cloud.
    Infrastructure,
    Nodes,
    Etcd,
    ApiServer,
    /// The scheduler, the controller manager and cloud credentials.
    Controllers,
    Network,
    /// DNS, serving certificates, machines and storage.
    Services,
    AggregatedApis,
    Ingress,
    Authentication,
    /// Everything that little else needs, including users' workloads.
    Applications,
    ClusterVersion,
}

/// A cluster operator.
#[derive(Debug)]
pub struct Operator {
    pub name: &'static str,
    /// The component in Red Hat's bug tracker.
    pub component: &'static str,
    pub layer: Layer,
    /// Without their `openshift-` prefix. Each also stands for its `-operator` namespace.
    namespaces: &'static [&'static str],
}

impl Operator {
    /// Whether a namespace holds only the operator itself, while its operands run elsewhere.
    pub(crate) fn only_manages_from(&self, namespace: &str) -> bool {
        const BESIDE_OPERANDS: [&str; 5] = [
            "cloud-credential",
            "config-operator",
            "machine-config",
            "node-tuning",
            "storage",
        ];
        namespace.ends_with("-operator") && !BESIDE_OPERANDS.contains(&self.name)
    }
}

const fn row(
    name: &'static str,
    component: &'static str,
    layer: Layer,
    namespaces: &'static [&'static str],
) -> Operator {
    Operator {
        name,
        component,
        layer,
        namespaces,
    }
}

#[rustfmt::skip]
static OPERATORS: &[Operator] = &[
    row("cloud-controller-manager", "Cloud Compute / Cloud Controller Manager", Layer::Nodes, &["cloud-controller-manager"]),
    row("machine-approver", "Cloud Compute / Machine CSR Approver", Layer::Nodes, &["cluster-machine-approver"]),
    row("etcd", "Etcd", Layer::Etcd, &["etcd"]),
    row("kube-apiserver", "kube-apiserver", Layer::ApiServer, &["kube-apiserver"]),
    row("kube-controller-manager", "kube-controller-manager", Layer::Controllers, &["kube-controller-manager"]),
    row("kube-scheduler", "kube-scheduler", Layer::Controllers, &["kube-scheduler"]),
    row("config-operator", "config-operator", Layer::Controllers, &["config-operator"]),
    row("cloud-credential", "Cloud Credential Operator", Layer::Controllers, &["cloud-credential"]),
    row("network", "Networking / cluster-network-operator", Layer::Network, &["network", "ovn-kubernetes", "sdn", "multus", "network-diagnostics", "network-node-identity", "cloud-network-config-controller", "kuryr"]),
    row("dns", "Networking / DNS", Layer::Services, &["dns"]),
    row("service-ca", "service-ca", Layer::Services, &["service-ca"]),
    row("machine-api", "Cloud Compute / Machine API Providers", Layer::Services, &["machine-api"]),
    row("machine-config", "Machine Config Operator", Layer::Services, &["machine-config"]),
    row("storage", "Storage", Layer::Services, &["cluster-storage", "cluster-csi-drivers", "manila-csi-driver"]),
    row("csi-snapshot-controller", "Storage", Layer::Services, &[]),
    row("openshift-apiserver", "openshift-apiserver", Layer::AggregatedApis, &["apiserver"]),
    row("ingress", "Networking / router", Layer::Ingress, &["ingress", "ingress-canary"]),
    row("authentication", "apiserver-auth", Layer::Authentication, &["authentication", "oauth-apiserver"]),
    row("openshift-controller-manager", "openshift-controller-manager / controller-manager", Layer::Applications, &["controller-manager", "route-controller-manager"]),
    row("console", "Management Console", Layer::Applications, &["console"]),
    row("monitoring", "Monitoring", Layer::Applications, &["monitoring", "user-workload-monitoring"]),
    row("image-registry", "Image Registry", Layer::Applications, &["image-registry"]),
    row("openshift-samples", "Samples Operator", Layer::Applications, &["cluster-samples"]),
    row("insights", "Insights Operator", Layer::Applications, &["insights"]),
    row("node-tuning", "Node Tuning Operator", Layer::Applications, &["cluster-node-tuning"]),
    row("kube-storage-version-migrator", "kube-storage-version-migrator", Layer::Applications, &["kube-storage-version-migrator"]),
    row("operator-lifecycle-manager-packageserver", "OLM", Layer::Applications, &["operator-lifecycle-manager"]),
    row("operator-lifecycle-manager", "OLM", Layer::Applications, &[]),
    row("operator-lifecycle-manager-catalog", "OLM", Layer::Applications, &[]),
    row("olm", "OLM", Layer::Applications, &["cluster-olm", "catalogd", "operator-controller"]),
    row("marketplace", "OLM / OperatorHub", Layer::Applications, &["marketplace"]),
    row("cluster-autoscaler", "Cluster Autoscaler", Layer::Applications, &[]),
    row("control-plane-machine-set", "Cloud Compute / ControlPlaneMachineSet", Layer::Applications, &[]),
    row("baremetal", "Bare Metal Hardware Provisioning / cluster-baremetal-operator", Layer::Applications, &[]),
];

pub fn operators() -> &'static [Operator] {
    OPERATORS
}

pub fn operator(name: &str) -> Option<&'static Operator> {
    OPERATORS.iter().find(|operator| operator.name == name)
}

/// The operator whose own pods or operands run in a namespace.
pub fn operator_of(namespace: &str) -> Option<&'static Operator> {
    let name = namespace.strip_prefix("openshift-")?;
    let names = [name, name.strip_suffix("-operator").unwrap_or(name)];
    OPERATORS
        .iter()
        .find(|operator| names.iter().any(|name| operator.namespaces.contains(name)))
}

/// Whether a namespace belongs to the platform, not to a user.
pub fn is_platform(namespace: &str) -> bool {
    namespace == "openshift"
        || namespace.starts_with("openshift-")
        || namespace.starts_with("kube-")
}

/// Whether a namespace exists only for the collection, or for someone's debugging.
pub fn is_transient(namespace: &str) -> bool {
    namespace.starts_with("openshift-must-gather-") || namespace.starts_with("openshift-debug-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_operator_of_a_namespace() {
        for (namespace, name) in [
            ("openshift-etcd-operator", Some("etcd")),
            ("openshift-config-operator", Some("config-operator")),
            ("openshift-config", None),
            ("openshift-oauth-apiserver", Some("authentication")),
            ("etcd", None),
        ] {
            assert_eq!(
                operator_of(namespace).map(|operator| operator.name),
                name,
                "{namespace}"
            );
        }
    }
}
