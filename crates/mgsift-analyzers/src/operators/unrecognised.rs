//! `unrecognised-error`

use std::sync::LazyLock;

use mgsift_engine::wording::phrase;
use mgsift_engine::{
    Analyzer, Area, Channel, Citation, Cluster, Description, Draft, Layer, Needs, Persistence,
    Risk, Role, Severity, Sighting, Unchecked, Verdict, Watch, group_by,
};
use mgsift_index::Log;
use mgsift_logs::{Level, Line, error_level};

use super::{fatal, pasted_conditions};
use crate::joined;

/// An event as `oc get events` and `oc describe` print it.
static EVENT_ROW: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(concat!(
        r"(?-i:\bWarning[ \t]+(?<reason>[A-Z][a-z]+[A-Z]\w+|Failed|Evicted|Unhealthy))(?:\t| {2}|",
        r" (?:\d|<))[^\n]*?(?:\(x(?<repeats>\d+) over [^\n]*)?$",
    ))
    .keyed_by(&["reason"])
    .on(&[Channel::Pastes])
});

/// A row of any `oc get` with a column that says `Failed`, or the same from `systemctl status`.
static FAILED_ROW: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r"(?-i)^[a-z][a-z0-9./-]+ {2}.* Failed(?: {2}.*|\s*$)|Active: (?:failed|activating \(auto-restart\)) \(Result: .*")
        .on(&[Channel::Pastes])
});

/// How the reasons of events that recur on healthy clusters begin.
const ROUTINE_REASONS: [&str; 8] = [
    "FailedToUpdateEndpoint",
    "FastControllerResync",
    "MultipleVersions",
    "NetworkNotReady",
    "OperatorStatusChanged",
    "ProbeError",
    "RequiredInstallerResourcesMissing",
    "Unhealthy",
];
/// Errors that healthy components log and get over by themselves.
const ROUTINE_ERRORS: [&str; 8] = [
    "would violate PodSecurity",
    "context canceled",
    "the object has been modified",
    "too old resource version",
    "watch ended with",
    "has been compacted",
    "TLS handshake error",
    "use of closed network connection",
];

pub(super) struct UnrecognisedError;

impl Analyzer for UnrecognisedError {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "unrecognised-error",
            title: "Pasted text holds an error that no other check knows",
            area: Area::OPERATORS,
            severity: Severity::Warning,
            role: Role::SafetyNet,
            layer: Some(Layer::Applications),
            component: None,
            explanation: "In a lone log or a paste, this cites the bad conditions, warning events and table rows that say Failed, or else the last errors. A condition, a row, or an event that repeats is a warning, unless another check finds a fault. Anything else is only noted, since healthy programs log errors too.",
            remedy: "Start from the cited message. `mgsift errors --from FILE` groups all of a log's errors, and `oc adm must-gather` collects what the other checks need.",
            risk: Risk::ReadOnly,
            references: Vec::new(),
        }
    }

    fn needs(&self) -> Needs {
        pasted_conditions::needs()
            .watch(&EVENT_ROW)
            .watch(&FAILED_ROW)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let logs = cluster.index().logs().iter();
        let mut texts = logs.filter(|log| log.origin.is_text()).peekable();
        if texts.peek().is_none() {
            let reason = "it reads only lone logs and pasted text";
            return Err(Unchecked::NotApplicable(reason.into()));
        }
        let rows = group_by(cluster.sightings(&EVENT_ROW), |row| row.capture("reason"));
        let events = rows.iter().filter_map(|(reason, rows)| event(reason, rows));
        let mut drafts: Vec<Draft> = events.chain(pasted_conditions::drafts(cluster)).collect();
        if rows.is_empty() {
            drafts.extend(failed(&cluster.sightings(&FAILED_ROW)));
        }
        if drafts.is_empty() && rows.is_empty() {
            drafts.extend(
                texts
                    .filter(|log| fatal::dying_words(log).is_none())
                    .filter_map(last_error),
            );
        }
        Ok(drafts.into_iter().map(Draft::last_resort).collect())
    }
}

fn failed(rows: &[Sighting<'_>]) -> Option<Draft> {
    let row = rows.first()?;
    let title = format!(
        "Something has failed: {}",
        phrase(&row.text()[row.range()], 140)
    );
    let draft = Draft::new("Failed rows", title);
    let draft = draft.seen(rows, &Persistence::ONCE, "the text does not say why")?;
    draft.is_active().then_some(draft)
}

fn event(reason: &str, rows: &[Sighting<'_>]) -> Option<Draft> {
    let repeats = |row: &Sighting<'_>| row.capture("repeats").parse().unwrap_or(row.count());
    let recurs = rows
        .iter()
        .any(|row| repeats(row) >= Persistence::USUAL.count);
    let routine = ROUTINE_REASONS.iter().any(|it| reason.starts_with(it));
    let row = rows.first()?;
    let message = row.text()[row.range()].trim_end().rsplit("  ").next()?;
    let title = format!("A {reason} event: {}", joined::gist(message));
    let draft = Draft::new(format!("{reason} events"), title);
    let draft = draft.seen(rows, &Persistence::ONCE, "no check knows this warning")?;
    draft.is_active().then(|| match recurs && !routine {
        true => draft,
        false => draft.severity(Severity::Info),
    })
}

/// The most telling of the errors after which the log says nothing calmer. A few lines were
/// picked by someone, so all of them count, with or without a level.
fn last_error(log: &Log) -> Option<Draft> {
    let message = |line: &Line| {
        let range = line.message();
        range.start..line.text.trim_end().len().max(range.start)
    };
    let specificity = |line: &Line| joined::specificity(&line.text[message(line)]);
    let is_excerpt = log.scan.lines <= log.scan.tail().len() as u64;
    let is_error = |line: &&Line| match error_level(&line.text) {
        Some(Level::Error | Level::Fatal) => true,
        Some(Level::Warning) => is_excerpt,
        Some(Level::Info) => false,
        None => is_excerpt && line.level() != Some(Level::Info) && joined::is_concrete(&line.text),
    };
    let ending = log.scan.tail().iter().rev();
    let line = ending
        .take_while(|line| is_excerpt || line.level() != Some(Level::Info))
        .filter(is_error)
        .filter(|line| !ROUTINE_ERRORS.iter().any(|it| line.text.contains(it)))
        .max_by_key(|line| {
            (
                line.level() >= Some(Level::Error),
                specificity(line),
                line.number,
            )
        })?;
    let name = log.source.path.rsplit('/').next()?;
    let title = format!(
        "An error that no check knows: {}",
        joined::gist(&line.text[message(line)])
    );
    let citation = Citation::line(
        log,
        line,
        message(line),
        "the most specific of its last errors",
    );
    Some(
        Draft::new(name, title)
            .cite(citation)
            .severity(Severity::Info),
    )
}
