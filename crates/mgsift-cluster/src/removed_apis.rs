//! Whose requests for an API that is going away matter.

/// Whether a client is one of the platform's controllers that read every API that is served, and
/// so stop by themselves. `agent` is empty if it is not known.
pub fn calls_every_api(user: &str, agent: &str) -> bool {
    // During an install these run as the administrator.
    let is_manager = ["kube-controller-manager", "cluster-policy-controller"]
        .iter()
        .any(|it| agent.starts_with(it));
    let account = user.strip_prefix("system:serviceaccount:");
    match account.and_then(|it| it.split_once(':')) {
        // Others install their controllers there too.
        Some(("kube-system", _)) => agent.is_empty() || is_manager,
        Some((namespace, name)) => {
            namespace.starts_with("openshift-kube-")
                || (namespace, name) == ("openshift-cluster-version", "default")
        }
        None if user == "system:admin" => is_manager,
        None => user.starts_with("system:") && user != "system:anonymous",
    }
}
