//! Changes of leader: from locks, and from what their holders and etcd log.

use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_cluster::etcd::{ELECTION_WON, LEADER_KNOWN};
use mgsift_document::Tree;
use mgsift_index::{Channel, Index, Log, LogOrigin, Needs, Object, Watch, kinds, time_of};
use mgsift_logs::{Burst, Tally};

use super::sources::at_field;
use super::{Category, Entry};
use crate::Place;

const LOCK_ANNOTATION: &str = "control-plane.alpha.kubernetes.io/leader";

static ACQUIRED: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r#"successfully acquired lease"? (?:lock=")?(?<lease>[a-z0-9./-]+)"#)
        .on(&[Channel::Logs])
});
static LOST: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r#"failed to renew lease"? (?:lock=")?(?<lease>[a-z0-9./-]+)"#).on(&[Channel::Logs])
});

pub(super) fn needs() -> Needs {
    let locks = Needs::default().kinds([&kinds::LEASE, &kinds::CONFIG_MAP, &kinds::ENDPOINTS]);
    [&ACQUIRED, &LOST, &LEADER_KNOWN, &ELECTION_WON]
        .into_iter()
        .fold(locks, |needs, watch| needs.watch(watch))
}

pub(super) fn changes(index: &Index) -> Vec<Entry> {
    let mut entries: Vec<Entry> = index
        .objects(&kinds::LEASE)
        .iter()
        .filter_map(lease)
        .collect();
    let older_locks = [&kinds::CONFIG_MAP, &kinds::ENDPOINTS]
        .into_iter()
        .flat_map(|kind| index.objects(kind));
    entries.extend(older_locks.filter_map(annotated_lock));
    let mut terms: Vec<Entry> = Vec::new();
    for log in index.logs() {
        for tally in &log.scan.tallies {
            let watch = &index.watches()[tally.pattern];
            let is_term = is_election(watch) && !tally.overflow;
            let list = if is_term { &mut terms } else { &mut entries };
            list.extend(logged(log, tally, watch));
        }
    }
    // A member that restarts hears of the same term again, so the first report counts.
    terms.sort_by(|a, b| (&a.message, a).cmp(&(&b.message, b)));
    terms.dedup_by(|later, first| later.message == first.message);
    entries.extend(terms);
    entries
}

fn is_election(watch: &Watch) -> bool {
    *watch == *LEADER_KNOWN || *watch == *ELECTION_WON
}

fn held_by(holder: &str, transitions: Option<u64>) -> String {
    format!(
        "{holder} took the lock (change {} of its holder)",
        transitions.unwrap_or(0)
    )
}

fn lease(lease: &Object) -> Option<Entry> {
    let holder = lease
        .at("spec.holderIdentity")
        .as_str()
        .filter(|holder| !holder.is_empty())?;
    let message = held_by(holder, lease.at("spec.leaseTransitions").as_u64());
    at_field(
        lease,
        lease.at("spec.acquireTime"),
        Category::Leader,
        message,
    )
}

fn annotated_lock(object: &Object) -> Option<Entry> {
    // Most ConfigMaps are large and no lock, so they are not parsed.
    if !object.raw().contains(LOCK_ANNOTATION) {
        return None;
    }
    let annotation = object.annotation(LOCK_ANNOTATION);
    let tree = Tree::parse_str(annotation.as_str()?).ok()?;
    let record = tree.root();
    let holder = record
        .get("holderIdentity")
        .as_str()
        .filter(|holder| !holder.is_empty())?;
    let message = held_by(holder, record.get("leaderTransitions").as_u64());
    let place = Place::of_field(object, annotation);
    Some(Entry::new(
        time_of(record.get("acquireTime"))?,
        Category::Leader,
        object.to_string(),
        message,
        place,
    ))
}

fn logged(log: &Log, tally: &Tally, watch: &Watch) -> Vec<Entry> {
    let message = match tally.subject.as_slice() {
        _ if *watch == *LEADER_KNOWN && tally.overflow => "etcd changed its leader".to_owned(),
        [member, term] if is_election(watch) => {
            format!("etcd member {member} became leader at term {term}")
        }
        [lease] if *watch == *ACQUIRED => format!("Acquired the lease {lease}"),
        [lease] if *watch == *LOST => format!("Lost the lease {lease}"),
        _ => return Vec::new(),
    };
    let subject = match &log.origin {
        LogOrigin::Container(container, _) => {
            format!("Pod {}/{}", container.namespace, container.pod)
        }
        _ => log
            .source
            .path
            .rsplit('/')
            .next()
            .unwrap_or_default()
            .to_owned(),
    };
    let single = |time| Burst {
        start: time,
        end: time,
        count: 1,
    };
    let bursts = if tally.hits.len() as u64 == tally.count {
        tally
            .hits
            .iter()
            .filter_map(|hit| hit.line.time)
            .map(single)
            .collect()
    } else {
        tally.times.bursts(SignedDuration::ZERO)
    };
    let entries = bursts.into_iter().filter_map(|burst| {
        // Only a few lines of a tally are kept, so this is the nearest of them.
        let distance = |time: Option<jiff::Timestamp>| {
            time.map_or(SignedDuration::MAX, |time| {
                time.duration_since(burst.start).abs()
            })
        };
        let hit = tally
            .hits
            .iter()
            .min_by_key(|hit| distance(hit.line.time))?;
        let place = Place::new(&log.source, hit.line.number);
        let entry = Entry::new(
            burst.start,
            Category::Leader,
            subject.clone(),
            message.clone(),
            place,
        );
        Some(
            Entry {
                count: burst.count,
                last: burst.end,
                ..entry
            }
            .warning_if(*watch == *LOST),
        )
    });
    entries.collect()
}
