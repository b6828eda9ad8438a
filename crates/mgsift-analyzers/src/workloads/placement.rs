//! Reads the scheduler's refusals, and picks the clause that matters.
//!
//! A refusal gives each node's first failed filter. Most clauses are about nodes that the pod was
//! never meant for, so the blame goes to the one that a candidate node failed.

use std::ops::Range;
use std::sync::LazyLock;

use mgsift_cluster::nodes::is_cordoned;
use mgsift_cluster::placement::selects;
use mgsift_engine::{
    Channel, Citation, Cluster, Draft, Needs, Object, Persistence, Place, Sighting, Site,
    Unchecked, Watch, kinds,
};

pub(crate) const CLOUD_TAINT: &str = "node.cloudprovider.kubernetes.io/uninitialized";

/// The match swallows the start of the second list, which is only about preemption.
static REFUSED: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r#"\b0/(?<nodes>\d+) nodes are available: (?<clauses>(?:[^.{"\n]|\{[^}\n]*\}|\.[a-z0-9])+)(?:\.+ [a-z ,]*preemption: 0)?"#)
        .on(&[Channel::Statuses, Channel::Events])
});

/// Why some nodes were refused, from the most telling to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Obstacle {
    Uninitialized,
    Resources,
    /// A taint that marks a node as unready, unreachable or under pressure.
    NodeDown,
    Cordon,
    Ports,
    /// Pod affinity, anti-affinity or topology spread.
    Neighbours,
    /// Volumes, and whatever else other checks know better.
    Other,
    Taint,
    Selector,
    /// Newer schedulers do not name the taint, which may be that of the masters.
    UnnamedTaint,
    MasterTaint,
}

pub(crate) struct Clause<'a> {
    pub(crate) obstacle: Obstacle,
    /// Without the count of nodes that leads it.
    pub(crate) words: &'a str,
    nodes: &'a str,
    range: Range<usize>,
}

/// Why a pod still waits for a node.
pub(crate) struct Refusal<'a> {
    pub(crate) sighting: Sighting<'a>,
    /// Never empty, and sorted by obstacle.
    clauses: Vec<Clause<'a>>,
}

pub(crate) fn needs() -> Needs {
    Needs::default().watch(&REFUSED)
}

pub(crate) fn require(cluster: &Cluster<'_>) -> Result<(), Unchecked> {
    cluster.require_watched(&REFUSED)
}

/// The refusals that still hold. A pod's own condition overrides its events, which may be stale,
/// and operators' quotations.
pub(crate) fn refusals<'a>(cluster: &'a Cluster<'_>) -> Vec<Refusal<'a>> {
    let mut sightings = cluster.sightings(&REFUSED);
    sightings.retain(|sighting| sighting.standing(&Persistence::USUAL).is_active());
    let pods_tell = sightings.iter().any(|sighting| sighting.pod().is_some());
    sightings.retain(|sighting| match sighting.place() {
        Place::Object {
            site: Site::Event(_),
            ..
        } => sighting
            .pod()
            .and_then(|pod| pod.condition("PodScheduled"))
            .is_none_or(|scheduled| scheduled.message().str().is_empty()),
        Place::Object { object, .. } => *object.kind() == kinds::POD || !pods_tell,
        Place::Log { .. } => true,
    });
    sightings
        .into_iter()
        .filter_map(|sighting| Refusal::read(cluster, sighting))
        .collect()
}

/// Rests a draft on refusals, citing the clause that each blames.
pub(crate) fn rest_on<'r, 'a: 'r>(
    draft: Draft,
    refusals: impl IntoIterator<Item = &'r Refusal<'a>>,
    persistence: &Persistence<'_>,
) -> Option<Draft> {
    let refusals: Vec<&Refusal<'a>> = refusals.into_iter().collect();
    let sightings: Vec<Sighting<'a>> = refusals.iter().map(|refusal| refusal.sighting).collect();
    draft.seen_with(&sightings, persistence, |sighting| {
        let own = refusals.iter().find(|refusal| {
            std::ptr::eq(refusal.sighting.text(), sighting.text())
                && refusal.sighting.range() == sighting.range()
        });
        own.and_then(|refusal| refusal.cite(refusal.blamed().obstacle))
            .unwrap_or_else(|| sighting.cite("refused"))
    })
}

impl<'a> Refusal<'a> {
    fn read(cluster: &Cluster<'_>, sighting: Sighting<'a>) -> Option<Self> {
        let mut clauses = split(sighting.text(), sighting.capture_range("clauses")?);
        // Old schedulers list every filter that a node fails, and one that all fail is enough.
        let fails_all = |clause: &Clause<'_>| clause.nodes == sighting.capture("nodes");
        if clauses.iter().any(fails_all) {
            clauses.retain(fails_all);
        }
        // Cordons and taints are tried before the selector, so they also name nodes that it rules out.
        if let Some(pod) = sighting
            .pod()
            .filter(|_| cluster.index().completeness(&kinds::NODE, "").is_some())
        {
            let selected: Vec<&Object> = cluster
                .objects(&kinds::NODE)
                .filter(|node| selects(pod.root(), node))
                .collect();
            let has_selector_clause = clauses
                .iter()
                .any(|clause| clause.obstacle == Obstacle::Selector);
            clauses.retain(|clause| match clause.obstacle {
                Obstacle::Cordon if has_selector_clause => {
                    selected.iter().any(|node| is_cordoned(node))
                }
                Obstacle::NodeDown | Obstacle::Taint if has_selector_clause => !selected.is_empty(),
                _ => true,
            });
        }
        clauses.sort_by_key(|clause| clause.obstacle);
        (!clauses.is_empty()).then_some(Self { sighting, clauses })
    }

    pub(crate) fn blamed(&self) -> &Clause<'a> {
        &self.clauses[0]
    }

    pub(crate) fn has(&self, obstacle: Obstacle) -> bool {
        self.clauses
            .iter()
            .any(|clause| clause.obstacle == obstacle)
    }

    pub(crate) fn cite(&self, obstacle: Obstacle) -> Option<Citation> {
        let clause = self
            .clauses
            .iter()
            .find(|clause| clause.obstacle == obstacle)?;
        Some(self.sighting.cite_range(
            clause.range.clone(),
            "why the scheduler refuses these nodes",
        ))
    }

    /// Whether the pod could go to this node if it were uncordoned.
    pub(crate) fn waits_for_cordoned(&self, node: &Object) -> bool {
        self.has(Obstacle::Cordon)
            && self
                .sighting
                .pod()
                .is_none_or(|pod| selects(pod.root(), node))
    }
}

/// A clause starts with a count of nodes. Other commas are within a clause.
fn split(text: &str, list: Range<usize>) -> Vec<Clause<'_>> {
    let listed = &text[list.clone()];
    let commas = listed
        .match_indices(", ")
        .map(|(at, _)| at)
        .filter(|at| listed[at + 2..].starts_with(|first: char| first.is_ascii_digit()));
    let mut start = 0;
    let clauses = commas.chain([listed.len()]).map(|end| {
        let clause = listed[start..end].trim_end();
        let range = list.start + start..list.start + start + clause.len();
        start = end + 2;
        let words = clause
            .trim_start_matches(|first: char| first.is_ascii_digit())
            .trim_start();
        Clause {
            obstacle: obstacle(words),
            words,
            nodes: clause[..clause.len() - words.len()].trim_end(),
            range,
        }
    });
    clauses.collect()
}

fn obstacle(words: &str) -> Obstacle {
    /// The first that fits decides.
    const PHRASES: &[(&str, Obstacle)] = &[
        (CLOUD_TAINT, Obstacle::Uninitialized),
        ("insufficient ", Obstacle::Resources),
        ("too many pods", Obstacle::Resources),
        ("were unschedulable", Obstacle::Cordon),
        ("{node.kubernetes.io/unschedulable", Obstacle::Cordon),
        ("{node.kubernetes.io/", Obstacle::NodeDown),
        ("were not ready", Obstacle::NodeDown),
        ("{node-role.kubernetes.io/master", Obstacle::MasterTaint),
        (
            "{node-role.kubernetes.io/control-plane",
            Obstacle::MasterTaint,
        ),
        ("taint {", Obstacle::Taint),
        ("taint", Obstacle::UnnamedTaint),
        ("volume", Obstacle::Other),
        ("free ports", Obstacle::Ports),
        ("anti-affinity", Obstacle::Neighbours),
        ("pod affinity", Obstacle::Neighbours),
        ("topology spread", Obstacle::Neighbours),
        ("node affinity", Obstacle::Selector),
        ("node selector", Obstacle::Selector),
        // A DaemonSet's pod is tied to one node, and this is said of all the others.
        ("satisfy plugin(s) [nodeaffinity]", Obstacle::Selector),
    ];
    let words = words.to_ascii_lowercase();
    PHRASES
        .iter()
        .find(|(phrase, _)| words.contains(phrase))
        .map_or(Obstacle::Other, |(_, obstacle)| *obstacle)
}
