//! What pools, and the annotations of their nodes, say about an update.

use mgsift_document::Node;
use mgsift_index::Object;

/// An annotation of the machine config daemon or controller.
pub fn annotation<'a>(node: &'a Object, name: &str) -> Node<'a> {
    node.annotation(&format!("machineconfiguration.openshift.io/{name}"))
}

/// The pool whose configuration the node is to run.
pub fn pool_of(node: &Object) -> Option<&str> {
    ["desiredConfig", "currentConfig"]
        .into_iter()
        .find_map(|name| pool_of_config(annotation(node, name).str()))
}

/// A rendered configuration is named `rendered-<pool>-<hash>`.
pub fn pool_of_config(config: &str) -> Option<&str> {
    Some(config.strip_prefix("rendered-")?.rsplit_once('-')?.0)
}

/// Whether the node is on its way to a new configuration, or has failed on the way.
pub fn is_updating(node: &Object) -> bool {
    let said = |name| annotation(node, name).str();
    !matches!(said("state"), "" | "Done")
        || said("currentConfig") != said("desiredConfig")
        || said("desiredDrain") != said("lastAppliedDrain")
}

pub fn is_paused(pool: &Object) -> bool {
    pool.at("spec.paused").as_bool() == Some(true)
}

/// Whether some of its nodes lack the configuration that it has rendered.
pub fn is_behind(pool: &Object) -> bool {
    pool.at("status.updatedMachineCount").as_u64().unwrap_or(0) < size(pool)
}

fn size(pool: &Object) -> u64 {
    pool.at("status.machineCount").as_u64().unwrap_or(0)
}

/// How many of its nodes may be out of service at once.
pub fn max_unavailable(pool: &Object) -> u64 {
    let limit = pool.at("spec.maxUnavailable");
    let percent = || limit.str().strip_suffix('%')?.parse::<u64>().ok();
    let share = || Some(size(pool).saturating_mul(percent()?) / 100);
    limit.as_u64().or_else(share).unwrap_or(1).max(1)
}
