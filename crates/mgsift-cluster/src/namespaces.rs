//! What the name of a namespace says about it.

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
