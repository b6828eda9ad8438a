//! Counts the requests that hint at trouble, by what they have in common.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::SignedDuration;

use crate::{Entry, Line, Map, Request, fingerprint};

/// A kind of request that hints at trouble. Each says what the requests of one [`Tally`] share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sign {
    /// Turned away for load. One user.
    Throttled,
    /// Made by the user who dominated a minute in which requests were throttled. One user.
    Flood,
    /// One namespace and budget.
    EvictionRefused,
    /// Refused by the authorizer. One user, verb, resource and namespace.
    Denied,
    /// Held up by admission webhooks. One resource.
    SlowAdmission,
    /// For an API that a later release removes. One user, resource and version.
    RemovedApi,
    /// Let in against the audit level of Pod Security. One namespace.
    PodSecurity,
    /// A write that answers another user's, again and again. One object and user.
    Exchange,
}

/// Requests that are alike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    /// Exact, unless very many tallies competed for room, and then too low.
    pub count: u64,
    pub first: Line,
    pub last: Line,
}

/// Of one sign in one file. When they are more, the smaller half is dropped.
const MOST_TALLIES: usize = 512;
/// How many of them outlast the file.
const KEPT_TALLIES: usize = 128;
/// Lines with bodies fill the room sooner.
const LARGE_LINE: usize = 16 << 10;
const MOST_PINNED: usize = 8 << 20;

#[derive(Default)]
pub(crate) struct Tallies(BTreeMap<Sign, Map<u64, Tally>>);

impl Request<'_> {
    /// Whether the API server turned it away for load. A cache that is still filling, and a
    /// disruption budget, answer with the same code.
    pub fn is_throttled(&self) -> bool {
        self.code == 429
            && self.subresource != "eviction"
            && !self.message.raw().contains("initializing")
    }

    /// The name of the disruption budget that refused an eviction.
    pub fn refusing_budget(&self) -> Option<&str> {
        let (_, rest) = self.status.split_once("The disruption budget ")?;
        rest.split([' ', '"']).next()
    }

    /// The longer of the times that mutating and validating webhooks took, with its annotation.
    /// The API server records them only for a request that took over half a second.
    pub fn admission_latency(&self) -> Option<(SignedDuration, &str, &str)> {
        let phases = self.annotations().into_iter().filter_map(|(key, value)| {
            let phase = key.strip_prefix("apiserver.latency.k8s.io/")?;
            let phase = phase.strip_suffix("-webhook")?;
            Some((value.raw().parse().ok()?, phase, value.raw()))
        });
        phases.max()
    }
}

impl Sign {
    /// Each with its name in an excerpt, which never changes.
    pub const ALL: [(Self, &str); 8] = [
        (Self::Throttled, "throttled"),
        (Self::Flood, "flood"),
        (Self::EvictionRefused, "eviction-refused"),
        (Self::Denied, "denied"),
        (Self::SlowAdmission, "slow-admission"),
        (Self::RemovedApi, "removed-api"),
        (Self::PodSecurity, "pod-security"),
        (Self::Exchange, "exchange"),
    ];
    /// The annotation by which a line of an excerpt stands for many, as in `denied 57`.
    pub const STANDS_FOR: &str = "mgsift/stands-for";

    fn key(self, it: &Request<'_>) -> u64 {
        match self {
            Self::Throttled | Self::Flood => fingerprint(it.user),
            Self::EvictionRefused => fingerprint((it.namespace, it.refusing_budget())),
            Self::Denied => {
                fingerprint((it.user, it.impersonated, it.namespace, it.verb, it.resource))
            }
            Self::SlowAdmission => fingerprint((it.group, it.resource)),
            Self::RemovedApi => fingerprint((it.user, it.group, it.version, it.resource)),
            Self::PodSecurity => fingerprint(it.namespace),
            Self::Exchange => fingerprint((it.resource, it.namespace, it.name, it.user)),
        }
    }
}

impl Tallies {
    /// Counts a request under each sign that it shows by itself.
    pub(crate) fn note(&mut self, entry: &Entry<'_>) {
        const SLOW: SignedDuration = SignedDuration::from_secs(2);
        let it = &entry.request;
        let annotations = it.annotations();
        let find = |key| annotations.iter().find(|(known, _)| *known == key);
        if let Some((name, count)) =
            find(Sign::STANDS_FOR).and_then(|it| it.1.raw().split_once(' '))
        {
            let sign = Sign::ALL.into_iter().find(|(_, known)| *known == name);
            if let Some(((sign, _), count)) = sign.zip(count.parse::<u32>().ok()) {
                self.count(sign, entry, count.into());
            }
            return;
        }
        let is_slow = |(key, _): &(&str, _)| {
            key.ends_with("-webhook") && it.admission_latency().is_some_and(|it| it.0 >= SLOW)
        };
        let violates = find("pod-security.kubernetes.io/audit-violations").is_some();
        for (sign, shows) in [
            (Sign::Throttled, it.is_throttled()),
            (
                Sign::EvictionRefused,
                it.code == 429 && it.subresource == "eviction",
            ),
            (Sign::Denied, it.code == 403 && it.decision == "forbid"),
            (Sign::SlowAdmission, annotations.iter().any(is_slow)),
            (Sign::RemovedApi, find("k8s.io/removed-release").is_some()),
            (Sign::PodSecurity, violates && !it.has_failed()),
        ] {
            if shows {
                self.count(sign, entry, 1);
            }
        }
    }

    pub(crate) fn count(&mut self, sign: Sign, entry: &Entry<'_>, count: u64) {
        let (table, key) = (self.0.entry(sign).or_default(), sign.key(&entry.request));
        if let Some(tally) = table.get_mut(&key) {
            tally.count += count;
            let time = entry.request.received_at;
            if time < tally.first.time {
                tally.first = entry.keep();
            } else if time >= tally.last.time {
                tally.last = entry.keep();
            }
            return;
        }
        let pinned = || {
            table
                .values()
                .map(|it| it.first.bytes() + it.last.bytes())
                .sum::<usize>()
        };
        if table.len() >= MOST_TALLIES || (entry.text.len() > LARGE_LINE && pinned() > MOST_PINNED)
        {
            keep_greatest(table, table.len() / 2);
        }
        let (first, last) = (entry.keep(), entry.keep());
        table.insert(key, Tally { count, first, last });
    }

    pub(crate) fn add(&mut self, sign: Sign, mut tally: Tally) {
        let (table, key) = (
            self.0.entry(sign).or_default(),
            sign.key(&tally.first.request()),
        );
        if let Some(known) = table.remove(&key) {
            tally = Tally {
                count: tally.count + known.count,
                first: tally.first.min(known.first),
                last: tally.last.max(known.last),
            };
        }
        table.insert(key, tally);
    }

    /// Adds the greatest of one file's tallies.
    pub(crate) fn absorb(&mut self, file: Self) {
        for (sign, mut table) in file.0 {
            keep_greatest(&mut table, KEPT_TALLIES);
            table.into_values().for_each(|tally| self.add(sign, tally));
        }
    }

    /// The greatest of each sign first.
    pub(crate) fn ranked(self) -> BTreeMap<Sign, Vec<Tally>> {
        let ranked = |(sign, table): (Sign, Map<u64, Tally>)| {
            let mut all: Vec<Tally> = table.into_values().collect();
            all.sort_by(|a, b| (Reverse(a.count), &a.first).cmp(&(Reverse(b.count), &b.first)));
            (sign, all)
        };
        self.0.into_iter().map(ranked).collect()
    }
}

fn keep_greatest(table: &mut Map<u64, Tally>, most: usize) {
    if table.len() > most {
        let rank = |key: &u64, tally: &Tally| Reverse((tally.count, tally.last.time, *key));
        let mut ranks: Vec<_> = table.iter().map(|(key, it)| rank(key, it)).collect();
        let (_, &mut cut, _) = ranks.select_nth_unstable(most);
        table.retain(|key, tally| rank(key, tally) < cut);
    }
}
