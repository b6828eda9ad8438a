//! `fatal-message`

use std::sync::LazyLock;

use mgsift_engine::{
    Analyzer, Area, Channel, Cluster, Description, Draft, Layer, Needs, Persistence, Role,
    Severity, Sighting, Verdict, Watch, group_by,
};

use super::panic::PANIC;
use crate::joined;

/// The fatal lines of klog and of Go's runtime. In a paste they can stand anywhere.
static FATAL: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r"(?-i)^(?:F\d{4} \d\d:\d\d:\d\d|panic: |fatal error: )").on(&[Channel::Logs])
});

/// The fatal lines of logrus and zap, and of the installer and its Terraform.
static FATAL_LEVEL: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r#"level=fatal |"level":"(?:fatal|panic)"|(?-i:^FATAL |^ERROR Error: )|level=error msg="?Error: "#).on(&[Channel::Pastes])
});

/// Orderly exits, and endings that have a check of their own.
const PASSED_OVER: [&str; 8] = [
    "election lost",
    "] lost master",
    "] server exited",
    "] stopped",
    "failed to initialize the cluster",
    "bootstrap failed to complete",
    "bootstrapping to complete",
    "waiting for kubernetes api",
];

pub(super) struct FatalMessage;

impl Analyzer for FatalMessage {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "fatal-message",
            title: "A program exits with a fatal error",
            area: Area::Operators,
            severity: Severity::Error,
            role: Role::Symptom,
            layer: Some(Layer::Applications),
            component: None,
            explanation: "A lone log or a paste holds the line with which a program gave up. The finding cites that line, and folds under any check that knows its error. Within a gather, crash-loop judges such lines by the state of their pod.",
            remedy: "Fix what the end of the message names. To see what led to it, collect `oc adm must-gather` and analyze that.",
            references: Vec::new(),
        }
    }

    fn needs(&self) -> Needs {
        Needs::default().watch(&FATAL).watch(&FATAL_LEVEL)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require_watched(&FATAL)?;
        let mut sightings = [&FATAL, &FATAL_LEVEL]
            .map(|watch| cluster.sightings(watch))
            .concat();
        sightings.retain(is_unaccounted);
        let by_file = group_by(sightings, Sighting::origin);
        let drafts = by_file.into_iter().filter_map(|(origin, group)| {
            let newest = group.iter().max_by_key(|it| it.last_time())?;
            let words = newest.text()[message(newest)].trim_matches('"');
            let title = format!(
                "A program exits with a fatal error: {}",
                joined::gist(words)
            );
            Draft::new(origin, title).seen_with(&group, &Persistence::ONCE, |sighting| {
                sighting.cite_range(message(sighting), "it dies with this")
            })
        });
        Ok(drafts.filter(Draft::is_active).collect())
    }
}

fn is_unaccounted(sighting: &Sighting<'_>) -> bool {
    let text = sighting.text();
    let lowered = text.to_ascii_lowercase();
    sighting.log().is_some_and(|log| log.origin.is_text())
        && !message(sighting).is_empty()
        && PANIC.pattern.find(text).is_none()
        && !PASSED_OVER.iter().any(|it| lowered.contains(it))
}

fn message(sighting: &Sighting<'_>) -> std::ops::Range<usize> {
    let text = sighting.text().trim_end();
    mgsift_logs::parse_line(text).message.min(text.len())..text.len()
}
