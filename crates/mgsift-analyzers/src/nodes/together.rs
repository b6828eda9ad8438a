//! Nodes that fell silent at one time, which is one fault of something that they share.

use jiff::SignedDuration;
use mgsift_cluster::nodes::has_role;
use mgsift_engine::wording::phrase;
use mgsift_engine::{Cluster, Object, kinds};

/// Fewer may be chance.
const FEWEST: usize = 3;
/// The node controller marks a silent node within a minute, but works through many more slowly.
const LONGEST_GAP: SignedDuration = SignedDuration::from_mins(3);
const PLACES: [(&str, &str); 2] = [
    ("topology.kubernetes.io/zone", "zone"),
    ("topology.kubernetes.io/region", "region"),
];

/// Sorts unready nodes into those that went alone, and groups that went together.
pub(super) fn split(mut nodes: Vec<&Object>) -> (Vec<&Object>, Vec<Vec<&Object>>) {
    let since = |node: &Object| node.condition("Ready")?.since();
    nodes.sort_by_key(|node| since(node));
    let close = |earlier: &&Object, later: &&Object| {
        let times = since(earlier).zip(since(later));
        times.is_some_and(|(earlier, later)| later.duration_since(earlier) <= LONGEST_GAP)
    };
    let (groups, alone): (Vec<_>, Vec<_>) = nodes
        .chunk_by(close)
        .map(<[_]>::to_vec)
        .partition(|group| group.len() >= FEWEST);
    (alone.concat(), groups)
}

/// What sets the group apart from the other nodes, as in `every node of zone east-1a`.
pub(super) fn common_ground(cluster: &Cluster<'_>, group: &[&Object]) -> Option<String> {
    let nodes = || cluster.objects(&kinds::NODE);
    let is_exactly = |test: &dyn Fn(&Object) -> bool| {
        group.iter().all(|node| test(node))
            && nodes().filter(|node| test(node)).count() == group.len()
    };
    let first = group.first()?;
    if nodes().count() == group.len() {
        return Some("every node that was collected".into());
    }
    let place = PLACES.into_iter().find_map(|(label, noun)| {
        let value = first.label(label).as_str()?;
        is_exactly(&|node| node.label(label).str() == value)
            .then(|| format!("every node of {noun} {}", phrase(value, 63)))
    });
    place.or_else(|| {
        let role = ["master", "worker", "infra"]
            .into_iter()
            .find(|role| is_exactly(&|node| has_role(node, role)))?;
        Some(format!("every {role} node"))
    })
}
