//! The platform's parts: who owns each, where it runs, and what it rests on.

use std::sync::LazyLock;

pub use mgsift_cluster::namespaces::{is_platform, is_transient};
pub use mgsift_pack::Layer;

/// A cluster operator, as the core pack lists it.
#[derive(Debug)]
pub struct Operator {
    pub name: &'static str,
    /// The component in Red Hat's bug tracker.
    pub component: &'static str,
    pub layer: Layer,
    listed: &'static mgsift_pack::Operator,
}

impl Operator {
    /// Whether a namespace holds only the operator itself, while its operands run elsewhere.
    pub(crate) fn only_manages_from(&self, namespace: &str) -> bool {
        namespace.ends_with("-operator") && !self.listed.beside_operands
    }
}

pub fn operators() -> &'static [Operator] {
    static OPERATORS: LazyLock<Vec<Operator>> = LazyLock::new(|| {
        let operator = |listed: &'static mgsift_pack::Operator| Operator {
            name: &listed.name,
            component: &listed.component,
            layer: listed.layer,
            listed,
        };
        mgsift_pack::core().operators.iter().map(operator).collect()
    });
    &OPERATORS
}

pub fn operator(name: &str) -> Option<&'static Operator> {
    operators().iter().find(|operator| operator.name == name)
}

/// The operator whose own pods or operands run in a namespace.
pub fn operator_of(namespace: &str) -> Option<&'static Operator> {
    let operands = namespace.strip_suffix("-operator").unwrap_or(namespace);
    operators().iter().find(|operator| {
        let mut namespaces = operator.listed.namespaces.iter();
        namespaces.any(|it| it == namespace || it == operands)
    })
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
