//! When the failures happened, and which of them still go on.

use jiff::{SignedDuration, Timestamp};
use mgsift_engine::{Cluster, Persistence, Place, Site, Standing, kinds};
use mgsift_logs::{Burst, Hit, Times};

use super::failure::{Failure, RECONNECTED};

/// Clients retry at least this often, so a longer silence ends an outage.
const PAUSE: SignedDuration = SignedDuration::from_mins(3);
/// What marks a line that repeats an older message.
const QUOTING: [&str; 4] = [
    "OperatorStatusChanged",
    "Status for clusteroperator/",
    r#" diff {"status""#,
    "(string) (len=",
];

pub(super) fn persistence() -> Persistence<'static> {
    Persistence {
        recovered_by: Some(&RECONNECTED),
        ..Persistence::USUAL
    }
}

/// Stricter than the usual judgement, since every API server roll-out scatters these errors.
pub(super) fn standing(failure: &Failure<'_>) -> Standing {
    let usual = failure.sighting.standing(&persistence());
    let Place::Log { log, tally, hit } = failure.sighting.place() else {
        return usual;
    };
    let silence = hit
        .line
        .time
        .zip(log.scan.last_time)
        .map(|(said, end)| end.duration_since(said));
    let over = if failure.is_from_installer() {
        // The installer is silent while nothing changes, and repeats what is wrong when it gives up.
        const FAREWELL_LINES: u64 = 10;
        silence > Some(PAUSE) && log.scan.lines.saturating_sub(hit.line.number) > FAREWELL_LINES
    } else if log.container().is_none() {
        false
    } else if tally.hits.iter().all(is_quote) {
        return Standing::Incidental;
    } else {
        let dense =
            last_burst(failure).is_some_and(|burst| burst.count >= Persistence::USUAL.count);
        is_quote(hit) || (usual == Standing::Ongoing && (!dense || silence > Some(PAUSE)))
    };
    if over {
        usual.min(Standing::Recovered)
    } else {
        usual
    }
}

/// Many kinds keep an old error in their status for good. These are rewritten when it clears.
pub(super) fn is_known_to_be_current(failure: &Failure<'_>) -> bool {
    match failure.sighting.place() {
        Place::Log { .. }
        | Place::Object {
            site: Site::Event(_),
            ..
        } => true,
        Place::Object { object, .. } => [
            &kinds::CLUSTER_OPERATOR,
            &kinds::CLUSTER_VERSION,
            &kinds::POD,
            &kinds::NODE,
            &kinds::MACHINE_CONFIG_POOL,
        ]
        .contains(&object.kind()),
    }
}

/// The stretches in which any of these clients kept failing, oldest first.
pub(super) fn windows<'f, 'a: 'f>(failures: impl Iterator<Item = &'f Failure<'a>>) -> Vec<Burst> {
    // Each run of a container is a failure of its own, so adding their merged times would count twice.
    let mut windows: Vec<Burst> = failures.flat_map(|it| bursts(it, &own_times(it))).collect();
    windows.sort();
    windows.dedup_by(|next, window| {
        let joined = next.start.duration_since(window.end) <= PAUSE;
        if joined {
            window.end = window.end.max(next.end);
            window.count = window.count.saturating_add(next.count);
        }
        joined
    });
    windows
}

/// Whether the window's times can be shown: a log without years gives only placeholders.
pub(super) fn is_dated(cluster: &Cluster<'_>) -> bool {
    cluster.summary().collected_at.is_some()
}

/// The newest stretch in which this client kept failing, over all runs of its container.
pub(super) fn last_burst(failure: &Failure<'_>) -> Option<Burst> {
    bursts(failure, &failure.sighting.times()).pop()
}

/// Whether it is more than the few refusals that any restart of an API server causes.
pub(super) fn is_outage(window: &Burst) -> bool {
    const FEWEST_FAILURES: u64 = 10;
    window.count >= FEWEST_FAILURES
}

fn own_times(failure: &Failure<'_>) -> Times {
    match failure.sighting.place() {
        Place::Log { tally, .. } => tally.times.clone(),
        Place::Object { .. } => Times::default(),
    }
}

fn bursts(failure: &Failure<'_>, times: &Times) -> Vec<Burst> {
    let sighting = &failure.sighting;
    match sighting.place() {
        Place::Log { tally, hit, log } => {
            let mut bursts = times.bursts(PAUSE);
            if log.container().is_some() && is_quote(hit) {
                let first_hand = tally.hits.iter().filter(|hit| !is_quote(hit));
                let until: Option<Timestamp> = first_hand.filter_map(|hit| hit.line.time).max();
                bursts.retain(|burst| Some(burst.start) <= until);
            }
            bursts
        }
        // An event tells its first and last time, and nothing of the pauses between them.
        Place::Object {
            site: Site::Event(_),
            ..
        } => Vec::new(),
        Place::Object { .. } => {
            let span = sighting
                .first_time()
                .zip(sighting.last_time())
                .filter(|(start, end)| start <= end);
            span.map(|(start, end)| Burst {
                start,
                end,
                count: 1,
            })
            .into_iter()
            .collect()
        }
    }
}

fn is_quote(hit: &Hit) -> bool {
    let before = hit
        .line
        .text
        .get(..hit.found.range.start)
        .unwrap_or_default();
    QUOTING.iter().any(|mark| before.contains(mark))
}
