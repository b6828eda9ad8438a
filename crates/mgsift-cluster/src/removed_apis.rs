//! Whose requests for an API that is going away matter.

/// Whether a client is one of the platform's controllers that read every API that is served, and
/// so stop by themselves. `agent` is empty if it is not known.
pub fn calls_every_api(user: &str, agent: &str) -> bool {
    let account = user.strip_prefix("system:serviceaccount:");
    match account.and_then(|it| it.split_once(':')) {
        // Others install their controllers there too.
        Some(("kube-system", _)) => {
            agent.is_empty() || agent.starts_with("kube-controller-manager")
        }
        Some((namespace, name)) => {
            namespace.starts_with("openshift-kube-")
                || (namespace, name) == ("openshift-cluster-version", "default")
        }
        None => user.starts_with("system:") && !matches!(user, "system:admin" | "system:anonymous"),
    }
}
