//! `fatal-message`

use std::sync::LazyLock;

use mgsift_engine::{
    Analyzer, Area, Channel, Cluster, Description, Draft, Layer, Needs, Persistence, Risk, Role,
    Severity, Sighting, Verdict, Watch, group_by,
};
use mgsift_explain::own_words::{self, OwnWords, Weight};
use mgsift_index::{Log, LogOrigin};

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
            area: Area::OPERATORS,
            severity: Severity::Error,
            role: Role::Symptom,
            layer: Some(Layer::Applications),
            component: None,
            explanation: "A lone log or a paste holds the fatal line or the uncaught exception with which a program gave up. The finding quotes it, and folds under any check that knows its error. Within a gather, crash-loop judges such lines by the state of their pod.",
            remedy: "The cause is at the end of the message, after the steps that it stopped. `mgsift errors --from FILE` groups the errors before it. If it comes from a cluster, collect `oc adm must-gather` and analyze that.",
            risk: Risk::ReadOnly,
            references: vec!["k8s.io/klog/v2/klog.go"],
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
        sightings.retain(|it| it.log().is_some_and(|log| log.origin.is_text()));
        let has_line = |log: &Log| {
            sightings
                .iter()
                .any(|it| it.log().is_some_and(|its| std::ptr::eq(its, log)))
        };
        let logs = cluster.index().logs().iter();
        let mut drafts: Vec<Draft> = logs
            .filter(|log| !has_line(log))
            .filter_map(exception)
            .collect();
        sightings.retain(|it| !message(it).is_empty() && is_unaccounted(it.text()));
        let by_file = group_by(sightings, Sighting::origin).into_iter();
        drafts.extend(by_file.filter_map(|(origin, group)| fatal_lines(&origin, &group)));
        Ok(drafts)
    }
}

fn draft(origin: &str, gist: &str) -> Draft {
    Draft::new(
        origin,
        format!("A program exits with a fatal error: {gist}"),
    )
}

fn fatal_lines(origin: &str, group: &[Sighting<'_>]) -> Option<Draft> {
    let newest = group.iter().max_by_key(|it| it.last_time())?;
    let said = newest.text()[message(newest)].trim_matches('"');
    // The line that ends a log can have its reason before it.
    let ending = newest.log().and_then(dying_words);
    let words = ending.filter(|words| words.messages.iter().any(|it| it.contains(said)));
    let cite = |it: &Sighting<'_>| match &words {
        Some(words) if std::ptr::eq(it, newest) => words.citation.clone(),
        _ => it.cite_range(message(it), "it dies with this"),
    };
    let gist = words
        .as_ref()
        .map_or_else(|| joined::gist(said), OwnWords::gist);
    let draft = draft(origin, &gist).seen_with(group, &Persistence::ONCE, cite);
    draft.filter(Draft::is_active)
}

/// An ending that has no fatal line of a known form. A check that knows its error says more.
fn exception(log: &Log) -> Option<Draft> {
    let words = dying_words(log).filter(|it| it.messages.iter().all(|it| is_unaccounted(it)))?;
    let draft = draft(log.source.path.rsplit('/').next()?, &words.gist());
    Some(words.support(draft).last_resort())
}

/// The fatal error with which a lone log ends.
pub(super) fn dying_words(log: &Log) -> Option<OwnWords> {
    let words = (log.origin == LogOrigin::Loose).then(|| own_words::of_crash(log))?;
    words.filter(|words| words.weight == Weight::Fatal)
}

fn is_unaccounted(text: &str) -> bool {
    let lowered = text.to_ascii_lowercase();
    PANIC.pattern.find(text).is_none() && !PASSED_OVER.iter().any(|it| lowered.contains(it))
}

fn message(sighting: &Sighting<'_>) -> std::ops::Range<usize> {
    let text = sighting.text().trim_end();
    mgsift_logs::parse_line(text).message.min(text.len())..text.len()
}
