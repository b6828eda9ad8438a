//! Operators' conditions as text tells them: installer logs, test monitors, and the summaries
//! that `oc adm must-gather` and `crc` print.

use std::sync::LazyLock;

use mgsift_engine::wording::{phrase, shell_word};
use mgsift_engine::{
    Channel, Cluster, Draft, Needs, Persistence, Place, Sighting, Topic, Unchecked, Watch,
    components, group_by, kinds,
};

use crate::joined;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trouble {
    Unavailable,
    Degraded,
}

impl Trouble {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Unavailable => "unavailable",
            Self::Degraded => "degraded",
        }
    }
}

/// In each, `down` or `degraded` takes part when the news is bad, and `up` or `mended` when it is good.
static REPORTS: LazyLock<[Watch; 4]> = LazyLock::new(|| {
    [
        r"Cluster operator (?<name>[a-z-]+) (?:(?<down>Available is False|is not available|has not been available for \d+ \w+\.)|(?<degraded>Degraded is True|is degraded|has been degraded for \d+ \w+\.|is reporting a failure))(?:(?: with \S*)?:? (?<message>[^\s*].*))?",
        r"clusteroperator/(?<name>[a-z-]+) is (?:(?<down>not available)|(?<degraded>degraded))(?:(?: \((?<unavailable>.*?)\))? because (?<message>\S.*))?",
        r"\b(?<name>[a-z][a-z-]+) operator (?:(?<down>not available)|is (?<degraded>degraded)), Reason:(?: (?<message>\S.*))?",
        r"clusteroperator/(?<name>[a-z-]+) (?:changed |condition/)(?:Available (?:reason/\S+ )?(?:to |status/)(?:(?<down>False)|(?<up>True))|(?:Degraded|Failing) (?:reason/\S+ )?(?:to |status/)(?:(?<degraded>True)|(?<mended>False)))(?::? (?<message>\S.*))?",
    ]
    .map(|regex| {
        let keys: Vec<&str> = ["name", "down", "degraded", "up", "mended"].into_iter().filter(|key| regex.contains(&format!("<{key}>"))).collect();
        // oc also calls an operator degraded when it has no such condition.
        Watch::new(regex).keyed_by(&keys).unless("is degraded because <missing>").on(&[Channel::Pastes])
    })
});

/// A line of a condition's message, which is led by the name of a controller.
static UNATTRIBUTED: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r#"^\s*(?:message: +['"]?)?(?-i:(?<controller>[A-Z]\w+Degraded)): (?<message>\S.*)"#)
        .keyed_by(&["controller"])
        .on(&[Channel::Pastes])
});

pub(super) fn needs() -> Needs {
    let needs = Needs::default().watch(&UNATTRIBUTED);
    REPORTS.iter().fold(needs, Needs::watch)
}

pub(super) fn require_text(cluster: &Cluster<'_>) -> Result<(), Unchecked> {
    cluster.require_watched(&REPORTS[0])
}

pub(super) fn title(name: &str, state: &str, error: &str) -> String {
    let name = phrase(name, 80);
    match joined::gist(error) {
        gist if gist.is_empty() => format!("Operator {name} is {state}"),
        gist => format!("Operator {name} is {state}: {gist}"),
    }
}

/// The operators that only text tells of.
pub(super) fn drafts(cluster: &Cluster<'_>, wanted: Trouble) -> Vec<Draft> {
    let sightings = REPORTS.iter().flat_map(|watch| cluster.sightings(watch));
    let by_operator = group_by(sightings, |sighting| sighting.capture("name"));
    if by_operator.is_empty() && wanted == Trouble::Degraded {
        return unnamed(cluster).into_iter().collect();
    }
    let uncollected = by_operator
        .into_iter()
        .filter(|(name, _)| cluster.get(&kinds::CLUSTER_OPERATOR, "", name).is_none());
    uncollected
        .filter_map(|(name, sightings)| draft(name, &sightings, wanted))
        .collect()
}

/// Healthy conditions have such lines too, so only one that tells of an error counts.
fn unnamed(cluster: &Cluster<'_>) -> Option<Draft> {
    let specificity = |line: &Sighting<'_>| joined::specificity(line.capture("message"));
    let lines = cluster.sightings(&UNATTRIBUTED).into_iter();
    let line = lines
        .max_by_key(specificity)
        .filter(|it| specificity(it) > 0)?;
    let title = format!(
        "An operator is degraded: {}",
        joined::gist(line.capture("message"))
    );
    let draft = Draft::new("An operator", title).last_resort();
    draft.seen(
        &[line],
        &Persistence::ONCE,
        "the most specific of its messages",
    )
}

fn draft(name: &str, sightings: &[Sighting<'_>], wanted: Trouble) -> Option<Draft> {
    let standing = |bad: &str, good: &str| -> Vec<Sighting<'_>> {
        let having = |capture| {
            sightings
                .iter()
                .filter(move |sighting| sighting.capture_range(capture).is_some())
        };
        let mended_at = having(good).map(position).max();
        having(bad)
            .filter(|sighting| Some(position(sighting)) > mended_at)
            .copied()
            .collect()
    };
    let (down, degraded) = (standing("down", "up"), standing("degraded", "mended"));
    let trouble = if down.is_empty() {
        Trouble::Degraded
    } else {
        Trouble::Unavailable
    };
    if trouble != wanted {
        return None;
    }
    let sightings = [down, degraded].concat();
    if sightings.is_empty() {
        return None;
    }
    let error = sightings
        .iter()
        .flat_map(|sighting| ["unavailable", "message"].map(|name| sighting.capture(name)))
        // After `because`, oc quotes the Degraded condition even when that is good.
        .filter(|message| !["All is well", "<missing>"].contains(message))
        .max_by_key(|message| (!message.is_empty(), joined::specificity(message)))
        .unwrap_or_default();
    // In a log line, an operator's joined messages are parted by the two characters `\n`.
    let error = error
        .trim_end_matches('"')
        .replace("\\n", "\n")
        .replace("\\\"", "\"")
        .replace('\\', "");
    let part = joined::most_specific(&error).map_or("", |part| &error[part]);
    let topic = Topic::operator(name);
    let mut draft = Draft::new(&topic, title(name, trouble.word(), part))
        .breaks(topic)
        .remedy(format!("The text holds only the operator's summary. `oc adm inspect clusteroperator/{}` collects its pods, events and logs: analyze that.", shell_word(name)));
    if components::operator(name).is_none() {
        draft = draft.component(format!("The owner of operator {}", phrase(name, 80)));
    }

    draft.seen(
        &sightings,
        &Persistence::ONCE,
        &format!("reported as {}", trouble.word()),
    )
}

fn position(sighting: &Sighting<'_>) -> (Option<jiff::Timestamp>, u64) {
    match sighting.place() {
        Place::Log { hit, .. } => (hit.line.time, hit.line.file_range(sighting.range()).start),
        Place::Object { .. } => (None, 0),
    }
}
