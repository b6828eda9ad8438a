//! `limit-range-conflict`

use std::cmp::Ordering;

use mgsift_cluster::Quantity;
use mgsift_engine::wording::phrase;
use mgsift_engine::{
    Area, Citation, Cluster, Detail, Draft, Node, Object, Risk, Role, kinds, pods,
};

use crate::check::Check;
use crate::commands::means_of_editing;
use crate::victims::{self, Shortfall};

pub(crate) static CHECK: Check = Check {
    id: "limit-range-conflict",
    title: "A workload's resources fall outside a limit range",
    area: Area::WORKLOADS,
    role: Role::Cause,
    explanation: "A workload has fewer pods than it wants, and one of its containers asks for more than the namespace's LimitRange allows, for less than it demands, or for more than the limit that the range gives it by default. The last is refused with a message that does not mention the range.",
    remedy: "Bring the container's resources within the range, or widen the range.",
    risk: Risk::Disruptive,
    references: &["k8s.io/kubernetes/plugin/pkg/admission/limitranger/admission.go"],
    reads: &[&kinds::LIMIT_RANGE],
    find,
};

/// A container's bound, the range's, the side on which they conflict, and words for the range's.
const CONFLICTS: [(&str, &str, Ordering, &str); 5] = [
    ("limits", "max", Ordering::Greater, "allows at most"),
    ("requests", "max", Ordering::Greater, "allows at most"),
    ("requests", "min", Ordering::Less, "demands at least"),
    ("limits", "min", Ordering::Less, "demands at least"),
    (
        "requests",
        "default",
        Ordering::Greater,
        "limits it by default to",
    ),
];

fn find(cluster: &Cluster<'_>) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for shortfall in victims::shortfalls(cluster) {
        let ranges = cluster
            .index()
            .objects_in(&kinds::LIMIT_RANGE, shortfall.workload.namespace());
        let containers = pods::template(shortfall.workload)
            .into_iter()
            .flat_map(pods::containers);
        for container in containers {
            drafts.extend(
                ranges
                    .iter()
                    .filter_map(|range| draft(range, container, &shortfall)),
            );
        }
    }
    drafts
}

fn draft(range: &Object, container: Node<'_>, shortfall: &Shortfall<'_>) -> Option<Draft> {
    let resources = container.get("resources");
    let entries = range
        .at("spec.limits")
        .items()
        .filter(|it| it.get("type").str() == "Container");
    let mut bounds = entries.flat_map(|entry| {
        CONFLICTS.iter().flat_map(move |conflict| {
            entry
                .get(conflict.1)
                .entries()
                .map(move |it| (conflict, it))
        })
    });
    bounds.find_map(|(&(own, bound, side, words), (resource, allowed))| {
        let asked = resources.get(own).get(resource);
        let is_overridden = bound == "default" && resources.get("limits").get(resource).exists();
        if is_overridden || Quantity::of(asked)?.cmp(&Quantity::of(allowed)?) != side {
            return None;
        }
        let [name, resource, amount, limit] = [container.get("name").str(), resource, asked.str(), allowed.str()].map(|it| phrase(it, 63));
        let workload = shortfall.workload;
        let title = format!("Container {name} of {workload} has {resource} {own} of {amount}, but {range} {words} {limit}");
        let draft = Draft::new(workload, title)
            .cite(Citation::field(asked, "what it asks for"))
            .cite(Citation::field(allowed, "the range's bound"))
            .detail(Detail::Restates)
            .remedy(format!("Change the resources with {}, or ask the namespace's owner to widen the range.", means_of_editing(&workload.into())));
        Some(shortfall.explained_by(draft))
    })
}
