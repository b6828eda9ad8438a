//! Finds the API's refusals to change a selector, and the workload that each is about.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use mgsift_cluster::Selector;
use mgsift_engine::{
    Channel, Cluster, Kind, Needs, Object, Place, Sighting, Topic, Watch, components, group_by,
    kinds,
};

use super::printed;

const INVALID: &str = r#"(?<kind>Deployment|DaemonSet|StatefulSet|ReplicaSet|Job)(?:\.\w+)? "(?<name>[\w.-]+)" is invalid:"#;

/// Other complaints may come first, in brackets.
pub(super) static REFUSED: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(&format!(
        r#"{INVALID} (?:\[.*?)?spec\.selector: Invalid value: (?<selector>[^\s:"]*\{{[^`]*?\}}|"null"): field is immutable"#
    ))
    .keyed_by(&["kind", "name"])
});

// Pasted text is read by line, and `oc` folds long messages. These three find a folded refusal.
static FOLDED_NAME: LazyLock<Watch> = LazyLock::new(|| {
    in_pastes(
        r#"(?:(?<kind>Deployment|DaemonSet|StatefulSet)s?(?:\.\w+)? |^\s*)"(?<name>[\w.-]+)"(?:(?: is| is invalid:| was not valid:)\s*$| is invalid: spec\.selector:)"#,
    )
});
static FOLDED_SELECTOR: LazyLock<Watch> =
    LazyLock::new(|| in_pastes(r#"v1\.LabelSelector\{MatchLabels.*|\{"matchLabels":.*"#));
static FOLDED_END: LazyLock<Watch> =
    LazyLock::new(|| in_pastes(r"(?:\}: |^\s*)(?:field )?is immutable|^\s*immutable\b"));

pub(super) const CLOUD_CONTROLLER_NAMESPACE: &str = "openshift-cloud-controller-manager";

fn in_pastes(regex: &str) -> Watch {
    Watch::new(regex).on(&[Channel::Statuses])
}

/// Every refusal about one workload.
pub(super) struct Refusal<'a> {
    pub(super) kind: Kind,
    /// Empty when nothing tells.
    pub(super) namespace: String,
    pub(super) name: String,
    pub(super) live: Option<&'a Object>,
    /// Statuses first, then the newest.
    pub(super) sightings: Vec<Sighting<'a>>,
    /// The line with the selector, if a paste has folded it apart from the name.
    pub(super) folded: Option<Sighting<'a>>,
}

pub(super) fn needs() -> Needs {
    Needs::watching(&[&REFUSED, &FOLDED_NAME, &FOLDED_SELECTOR, &FOLDED_END])
        .kinds([&kinds::CLUSTER_SERVICE_VERSION])
}

pub(super) fn find<'a>(cluster: &'a Cluster<'_>) -> Vec<Refusal<'a>> {
    let mut sightings = cluster.sightings(&REFUSED);
    let folded: Vec<Sighting<'a>> = cluster
        .sightings(&FOLDED_NAME)
        .into_iter()
        .filter(|name| {
            near(cluster, &FOLDED_SELECTOR, name).is_some()
                && near(cluster, &FOLDED_END, name).is_some()
                && sightings
                    .iter()
                    .all(|whole| whole.capture("name") != name.capture("name"))
        })
        .collect();
    sightings.extend(folded);
    sightings.sort_by_key(|sighting| {
        (
            sighting.log().is_some(),
            std::cmp::Reverse(sighting.last_time()),
        )
    });

    let mut refusals = Vec::new();
    for ((kind, name), sightings) in group_by(sightings, |sighting| {
        (kind_of(sighting), sighting.capture("name"))
    }) {
        let place = |sighting: &Sighting<'a>| namespace_of(cluster, sighting, &kind, name);
        let known: BTreeSet<&str> = sightings.iter().filter_map(place).collect();
        let only = known.first().copied().filter(|_| known.len() == 1);
        for (namespace, sightings) in group_by(sightings, |sighting| place(sighting).or(only)) {
            let namespace = namespace.unwrap_or_default();
            let first = sightings
                .first()
                .filter(|first| first.capture("selector").is_empty());
            refusals.push(Refusal {
                kind: kind.clone(),
                namespace: namespace.into(),
                name: name.into(),
                live: cluster.index().get(&kind, namespace, name),
                folded: first.and_then(|name| near(cluster, &FOLDED_SELECTOR, name)),
                sightings,
            });
        }
    }
    refusals
}

impl Refusal<'_> {
    pub(super) fn topic(&self) -> Topic {
        Topic::object(&self.kind, &self.namespace, &self.name)
    }

    /// One that runs elsewhere is not the operator's, and no downgrade is to blame.
    pub(super) fn is_of_cloud_controller(&self) -> bool {
        is_cloud_controller(&self.name)
            && matches!(self.namespace.as_str(), "" | CLOUD_CONTROLLER_NAMESPACE)
    }

    pub(super) fn asked(&self) -> Option<Selector<'static>> {
        printed::parse(self.sightings.first()?.capture("selector"))
    }
}

fn is_cloud_controller(workload: &str) -> bool {
    workload.ends_with("cloud-controller-manager") || workload.ends_with("cloud-node-manager")
}

/// A match in the same file, on the line of `start` or a few lines below.
fn near<'a>(cluster: &'a Cluster<'_>, watch: &Watch, start: &Sighting<'a>) -> Option<Sighting<'a>> {
    const FOLDED_LINES: u64 = 12;
    let position = |sighting: &Sighting<'a>| match sighting.place() {
        Place::Log { log, hit, .. } => Some((log, hit.line.number)),
        Place::Object { .. } => None,
    };
    let (file, line) = position(start)?;
    cluster.sightings(watch).into_iter().find(|other| {
        position(other).is_some_and(|(log, number)| {
            std::ptr::eq(log, file) && (line..line + FOLDED_LINES).contains(&number)
        })
    })
}

/// A fold can leave the kind on the line above. Nearly every such workload is a Deployment.
fn kind_of(sighting: &Sighting<'_>) -> Kind {
    Kind::from_resource(sighting.capture("kind"), None)
        .unwrap_or(&kinds::DEPLOYMENT)
        .clone()
}

/// The API's message leaves the namespace out.
fn namespace_of<'a>(
    cluster: &'a Cluster<'_>,
    sighting: &Sighting<'a>,
    kind: &Kind,
    name: &str,
) -> Option<&'a str> {
    let text = sighting.text();
    let mut qualified = text
        .match_indices(&format!("/{name}"))
        .map(|(at, _)| at)
        .collect::<Vec<_>>()
        .into_iter();
    let stated = qualified.find_map(|slash| {
        let in_name = |character: char| {
            character.is_ascii_lowercase() || character.is_ascii_digit() || character == '-'
        };
        let before = text[..slash].trim_end_matches(in_name);
        let namespace = &text[before.len()..slash];
        let whole =
            before.ends_with(['"', ' ']) && !text[slash + 1 + name.len()..].starts_with(in_name);
        (whole && !namespace.is_empty() && Kind::from_resource(namespace, None).is_none())
            .then_some(namespace)
    });
    let speaker = sighting.speaker();
    let own = sighting.namespace();
    let installs_beside_itself = speaker
        .as_ref()
        .is_some_and(|speaker| speaker.as_object(&kinds::CLUSTER_SERVICE_VERSION).is_some());
    let operator = match speaker
        .as_ref()
        .and_then(|speaker| speaker.as_object(&kinds::CLUSTER_OPERATOR))
    {
        Some((_, name)) => components::operator(name),
        None => components::operator_of(own),
    };
    let homes: Vec<&str> = cluster
        .index()
        .objects(kind)
        .iter()
        .filter(|object| object.name() == name)
        .map(Object::namespace)
        .collect();
    let is_operand = |home: &&str| {
        components::operator_of(home)
            .zip(operator)
            .is_some_and(|(one, other)| one.name == other.name)
    };
    let is_uncollected_controller = homes.is_empty() && is_cloud_controller(name);
    stated
        .or(is_uncollected_controller.then_some(CLOUD_CONTROLLER_NAMESPACE))
        .or((installs_beside_itself || homes.contains(&own)).then_some(own))
        .or(homes.iter().copied().find(is_operand))
        .or(homes.first().copied().filter(|_| homes.len() == 1))
}
