//! How a lone log or a paste, which has no other context, shows whether a message still holds.

use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_index::{Log, LogOrigin, Watch};
use mgsift_logs::{Hit, Level};

use crate::standing::{RETRY_PAUSE, lines_after, silence};
use crate::successes::BEFORE_START;
use crate::{Channel, Cluster, Standing};

/// Lines that end an earlier trouble: of the installer, of a pod's events, and of a client.
pub(crate) static PROGRESS: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(concat!(
        r"(?<installed>Install complete!|Cluster is initialized)",
        r"|(?<bootstrapped>Bootstrap status: complete|It is now safe to remove the bootstrap resources)",
        r"|(?<served>\bAPI v\S+ up)",
        r"|(?:pod/(?<pod>\S+) .*)?(?:(?<placed>Successfully assigned)|(?<started>Started container))",
        r"|(?<leading>successfully acquired lease)|Caches populated for (?<listed>\*[\w.]+)",
        r"|(?<synced>Caches are synced)",
    ))
    .on(&[Channel::Pastes])
});

/// Lines which show that the installer has got to a stage, so that it passed the earlier ones before.
pub(crate) static STAGE: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(concat!(
        r"(?<initialising>to initialize the cluster|for the cluster (?:at \S+ )?to initialize)",
        r"|Bootstrap failed to complete|for bootstrapping to complete",
    ))
    .on(&[Channel::Pastes])
});

/// So many later lines make a whole log, where an excerpt has fewer.
const MANY_LINES: u64 = 50;
const CALM_LINES: usize = 10;

pub(crate) fn standing(cluster: &Cluster<'_>, log: &Log, hit: &Hit) -> Standing {
    if is_replaced_status(hit) || is_overtaken(cluster, log, hit) || went_on_without(log, hit) {
        Standing::Recovered
    } else if shows_no_harm(log, hit) {
        Standing::Ongoing
    } else {
        Standing::Harmful
    }
}

/// An operator reports a change of status by quoting the old message and the new one.
fn is_replaced_status(hit: &Hit) -> bool {
    const TELLING_BYTES: usize = 24;
    let (before, from_match) = hit.line.text.split_at(hit.found.range.start);
    let in_old = before
        .rsplit_once("changed from \"")
        .is_some_and(|(_, since)| !since.contains("\" to \""));
    let length = hit.found.range.len().min(TELLING_BYTES);
    in_old
        && from_match
            .split_once("\" to \"")
            .is_some_and(|(old, new)| !new.contains(&old[..old.floor_char_boundary(length)]))
}

fn is_overtaken(cluster: &Cluster<'_>, log: &Log, hit: &Hit) -> bool {
    let watches = cluster.index().watches();
    let position = |hit: &Hit| hit.line.file_range(hit.found.range.clone()).start;
    let hits_of = |watch: &'static Watch| {
        let tallies = log.scan.tallies.iter();
        tallies
            .filter(move |tally| watches[tally.pattern] == *watch)
            .flat_map(|tally| &tally.hits)
    };
    let has = |hit: &Hit, name| hit.found.capture(name).is_some();
    // A `wait-for` that confirms an early stage again says nothing of a later stage's failure.
    let is_old_news = |success: &Hit| {
        let mut stages = hits_of(&STAGE).filter(|stage| position(stage) < position(success));
        stages.any(|stage| {
            has(success, "served") || (has(success, "bootstrapped") && has(stage, "initialising"))
        })
    };
    hits_of(&PROGRESS).any(|later| {
        position(later) > position(hit) && ends(later, &hit.line.text) && !is_old_news(later)
    })
}

fn ends(progress: &Hit, trouble: &str) -> bool {
    let said = |name| progress.found.value(name, &progress.line.text);
    let has_word = |word: &str| trouble.split_whitespace().any(|it| it == word);
    let same_pod = match said("pod") {
        Some(pod) => has_word(&format!("pod/{pod}")),
        None => !trouble.contains(" pod/"),
    };
    let listing = trouble.contains("ailed to list *");
    if said("placed").is_some() {
        same_pod && has_word("FailedScheduling")
    } else if said("started").is_some() {
        same_pod && BEFORE_START.into_iter().any(has_word)
    } else if ["installed", "bootstrapped", "served"]
        .into_iter()
        .any(|stage| said(stage).is_some())
    {
        true
    } else if let Some(kind) = said("listed") {
        (listing && has_word(&format!("{kind}:"))) || is_unanswered_request(trouble)
    } else if said("leading").is_some() {
        listing || trouble.contains("resource lock") || is_unanswered_request(trouble)
    } else {
        listing
    }
}

/// Any answer from the API server ends this, whatever was asked.
fn is_unanswered_request(trouble: &str) -> bool {
    let has_any = |parts: &[&str]| parts.iter().any(|part| trouble.contains(part));
    has_any(&["/api/v1/", "/apis/"]) && has_any(&["dial tcp", "TLS handshake timeout"])
}

/// A whole log that goes on at length without the message shows its own recovery. The lines of an
/// excerpt are too few for that, unless all are calm. The installer says nothing new while it
/// waits, but when it gives up it repeats what is still wrong.
fn went_on_without(log: &Log, hit: &Hit) -> bool {
    let had_its_say = match log.origin {
        LogOrigin::Installer => log.scan.tail().iter().any(|line| {
            line.level() >= Some(Level::Error) && line.text.contains("Cluster operator ")
        }),
        _ => lines_after(log, hit) >= MANY_LINES || calm_ending(log, hit) >= CALM_LINES,
    };
    had_its_say && silence(log, hit) > Some(RETRY_PAUSE)
}

/// The process carried on with its work, though not for long enough to show that the fault is over.
fn shows_no_harm(log: &Log, hit: &Hit) -> bool {
    const A_WHILE: SignedDuration = SignedDuration::from_mins(1);
    const A_FEW_LINES: usize = 2;
    let calm = calm_ending(log, hit);
    // Some programs log their own shutdown calmly too, but within a moment.
    let outlived = |time| silence(log, hit) >= Some(time);
    log.origin != LogOrigin::Installer
        && hit.line.level() != Some(Level::Fatal)
        && ((calm >= CALM_LINES && outlived(SignedDuration::from_secs(1)))
            || (calm >= A_FEW_LINES && outlived(A_WHILE)))
}

/// How many lines of mere information end the log after the message.
fn calm_ending(log: &Log, hit: &Hit) -> usize {
    let tail = log.scan.tail().iter().rev();
    tail.take_while(|line| line.number > hit.line.number && line.level() == Some(Level::Info))
        .count()
}
