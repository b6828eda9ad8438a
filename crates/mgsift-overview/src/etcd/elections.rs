//! The terms that the members' logs tell of.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use jiff::Timestamp;
use mgsift_cluster::etcd::{ELECTION_WON, LEADER_KNOWN, in_member_logs};
use mgsift_index::{Index, Needs, Watch};
use mgsift_logs::Hit;
use schemars::JsonSchema;
use serde::Serialize;

use super::logs::{Logs, tallies};
use super::members::{Member, name_of};
use crate::Spot;
use crate::setting::Collection;

/// A leader that is about to stop tells a follower to take over.
static HANDED_OVER: LazyLock<Watch> =
    LazyLock::new(|| in_member_logs(r"\[term (?<term>[0-9]+)\] received MsgTimeoutNow from"));

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Elections {
    /// The terms that began within the logs.
    pub count: usize,
    /// Whether there were more than are kept, so that `terms` lacks some in the middle.
    pub truncated: bool,
    /// The terms that had a leader, the oldest first.
    pub terms: Vec<Term>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Term {
    pub term: u64,
    pub leader: String,
    #[schemars(with = "Option<String>")]
    pub first_seen_at: Option<Timestamp>,
    pub beginning: Beginning,
    pub source: Spot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Beginning {
    /// A member that starts logs the leader that it finds, which is no election.
    BeforeTheLogs,
    /// The leader gave way, as it does before a restart.
    HandOver,
    /// The winner's log shows no hand-over.
    Election,
    /// Only the winner logs a hand-over, and its log of that time is gone.
    Unknown,
}

pub(super) fn needs() -> Needs {
    Needs::watching(&[&LEADER_KNOWN, &ELECTION_WON, &HANDED_OVER])
}

impl Elections {
    pub(super) fn read(
        index: &Index,
        logs: &Logs<'_>,
        members: &[Member],
        collection: Collection,
    ) -> Self {
        let capture = |hit: &Hit, name| hit.found.value(name, &hit.line.text);
        let number = |hit: &Hit| capture(hit, "term")?.parse::<u64>().ok();
        let mut terms: BTreeMap<u64, Term> = BTreeMap::new();
        let (mut witnessed, mut handed_over) = (BTreeSet::new(), BTreeSet::new());
        let (mut won, mut truncated) = (BTreeSet::new(), false);
        // Only the winner says that it won, which names an ID where the member list is lacking.
        let mut winners = BTreeMap::new();
        let logs = logs
            .iter()
            .flat_map(|(name, all)| all.iter().map(move |log| (name, log)));
        for (name, log) in logs {
            let of = |watch: &Watch| Vec::from_iter(tallies(index, &[*log], watch));
            let hits = |watch: &Watch| of(watch).into_iter().flat_map(|tally| &tally.hits);
            truncated |= (of(&LEADER_KNOWN).iter())
                .any(|tally| tally.overflow && tally.count > tally.hits.len() as u64);
            handed_over.extend(hits(&HANDED_OVER).filter_map(|hit| number(hit)?.checked_add(1)));
            won.extend(hits(&ELECTION_WON).filter_map(number));
            winners.extend(
                hits(&ELECTION_WON).filter_map(|hit| Some((capture(hit, "member")?, name))),
            );
            let changes = hits(&LEADER_KNOWN).filter(|it| it.line.text.contains("changed leader"));
            witnessed.extend(hits(&ELECTION_WON).chain(changes).filter_map(number));
            for hit in hits(&ELECTION_WON).chain(hits(&LEADER_KNOWN)) {
                let Some((term, id)) = number(hit).zip(capture(hit, "member")) else {
                    continue;
                };
                let seen = Term {
                    term,
                    leader: name_of(members, &id),
                    first_seen_at: collection.dated(hit.line.time),
                    beginning: Beginning::Election,
                    source: Spot {
                        file: log.source.path.to_string(),
                        line: hit.line.number,
                    },
                };
                let lateness = |it: &Term| it.first_seen_at.unwrap_or(Timestamp::MAX);
                if (terms.get(&term)).is_none_or(|known| lateness(&seen) < lateness(known)) {
                    terms.insert(term, seen);
                }
            }
        }
        let mut terms = Vec::from_iter(terms.into_values());
        for (position, it) in terms.iter_mut().enumerate() {
            if let Some(name) = winners.get(&it.leader) {
                it.leader.clone_from(name);
            }
            if handed_over.contains(&it.term) {
                it.beginning = Beginning::HandOver;
            } else if position == 0 && !witnessed.contains(&it.term) {
                it.beginning = Beginning::BeforeTheLogs;
            } else if !won.contains(&it.term) {
                it.beginning = Beginning::Unknown;
            }
        }
        let began = (terms.iter()).filter(|it| it.beginning != Beginning::BeforeTheLogs);
        Self {
            count: began.count(),
            truncated,
            terms,
        }
    }

    pub(super) fn begun_by(&self, beginning: Beginning) -> usize {
        let terms = self.terms.iter();
        terms.filter(|it| it.beginning == beginning).count()
    }
}
