//! Counts rows by check, version, platform and period.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};

use super::{Row, Signature, SignatureKind, Spread, Status, Sweep};
use crate::json::{Outcome, SCHEMA_VERSION, Severity};

const UNKNOWN: &str = "unknown";
const MOST_PERIODS: i64 = 48;
const HOUR: SignedDuration = SignedDuration::from_hours(1);
const DAY: SignedDuration = SignedDuration::from_hours(24);

/// The length of a period.
#[derive(Clone, Copy)]
enum Step {
    Hour,
    Day,
    Week,
    Month,
    Year,
}

impl Sweep {
    pub fn new(mut inputs: Vec<Row>) -> Self {
        inputs.sort_by_cached_key(|row| {
            (
                row.input.clone(),
                row.collected_at,
                serde_json::to_string(row).ok(),
            )
        });
        let rows: Vec<&Row> = inputs
            .iter()
            .filter(|row| row.status != Status::Unreadable)
            .collect();
        let times = || rows.iter().filter_map(|row| row.collected_at);
        let extent = times().min().zip(times().max());
        let step = extent.map_or(Step::Day, |(first, last)| {
            Step::fitting(last.duration_since(first))
        });
        let patterns: BTreeSet<&String> = rows.iter().flat_map(|row| row.matches.keys()).collect();
        let found = rows
            .iter()
            .flat_map(|row| &row.checks)
            .filter(|(_, outcome)| **outcome == Outcome::Found);
        let rules: BTreeSet<&String> = (found.map(|(rule, _)| rule))
            .chain(rows.iter().flat_map(|row| &row.hits).map(|hit| &hit.rule))
            .collect();
        let mut signatures: Vec<Signature> = (patterns
            .into_iter()
            .map(|name| of_pattern(name, &rows, step)))
        .chain(rules.into_iter().map(|name| of_rule(name, &rows, step)))
        .collect();
        signatures.sort_by_key(|one| {
            (
                one.kind,
                // A notice that nearly every archive gets is not what the runs have in common.
                one.severity <= Some(Severity::Info),
                Reverse((one.hits.total, one.first, one.severity, one.recovered)),
            )
        });
        Self {
            schema_version: SCHEMA_VERSION,
            clusters: spread(rows.iter().copied(), step),
            periods: extent
                .map(|(first, last)| step.periods(first, last))
                .unwrap_or_default(),
            signatures,
            inputs,
        }
    }

    /// The minor versions, in numeric order.
    pub fn versions(&self) -> Vec<String> {
        let mut versions = Vec::from_iter(self.clusters.by_version.keys().cloned());
        versions.sort_by_key(|version| {
            version
                .split('.')
                .map(|part| part.parse().unwrap_or(u64::MAX))
                .collect::<Vec<u64>>()
        });
        versions
    }

    pub fn platforms(&self) -> Vec<String> {
        let mut platforms = Vec::from_iter(self.clusters.by_platform.keys().cloned());
        platforms.sort_by_key(|platform| platform == UNKNOWN);
        platforms
    }

    pub fn count(&self, status: Status) -> usize {
        self.inputs
            .iter()
            .filter(|row| row.status == status)
            .count()
    }
}

impl Signature {
    pub fn hit(&self, row: &Row) -> bool {
        match self.kind {
            SignatureKind::Match => row.matches.get(&self.name).is_some_and(|count| *count > 0),
            SignatureKind::Rule => row.hits.iter().any(|hit| hit.rule == self.name),
        }
    }

    /// A pattern stands between slashes, apart from the IDs of checks.
    pub fn label(&self) -> String {
        match self.kind {
            SignatureKind::Match => format!("/{}/", self.name),
            SignatureKind::Rule => self.name.clone(),
        }
    }
}

fn of_pattern(name: &str, rows: &[&Row], step: Step) -> Signature {
    let matching = rows
        .iter()
        .copied()
        .filter(|row| row.matches.get(name).is_some_and(|count| *count > 0));
    Signature {
        name: name.into(),
        kind: SignatureKind::Match,
        severity: None,
        hits: spread(matching, step),
        first: 0,
        recovered: 0,
        unchecked: rows
            .iter()
            .filter(|row| !row.matches.contains_key(name))
            .count(),
    }
}

fn of_rule(name: &str, rows: &[&Row], step: Step) -> Signature {
    let (hit, others): (Vec<&Row>, Vec<&Row>) = rows
        .iter()
        .partition(|row| row.hits.iter().any(|hit| hit.rule == name));
    let outcomes = || others.iter().map(|row| row.checks.get(name));
    Signature {
        name: name.into(),
        kind: SignatureKind::Rule,
        severity: hit
            .iter()
            .flat_map(|row| &row.hits)
            .filter(|hit| hit.rule == name)
            .map(|hit| hit.severity)
            .max(),
        first: hit.iter().filter(|row| row.hits[0].rule == name).count(),
        recovered: outcomes()
            .filter(|outcome| *outcome == Some(&Outcome::Found))
            .count(),
        unchecked: outcomes()
            .filter(|outcome| {
                matches!(
                    outcome,
                    None | Some(Outcome::NotCollected | Outcome::Failed)
                )
            })
            .count(),
        hits: spread(hit.into_iter(), step),
    }
}

fn spread<'a>(rows: impl Iterator<Item = &'a Row>, step: Step) -> Spread {
    let mut spread = Spread::default();
    let count = |counts: &mut BTreeMap<String, usize>, key: Option<String>| {
        *counts.entry(key.unwrap_or(UNKNOWN.into())).or_default() += 1
    };
    for row in rows {
        spread.total += 1;
        let minor = row
            .version
            .as_ref()
            .map(|version| version.split('.').take(2).collect::<Vec<_>>().join("."));
        count(&mut spread.by_version, minor);
        count(&mut spread.by_platform, row.platform.clone());
        count(
            &mut spread.by_period,
            row.collected_at.map(|time| step.label(time)),
        );
    }
    spread
}

impl Step {
    fn fitting(length: SignedDuration) -> Self {
        let steps = [
            (1, Self::Hour),
            (24, Self::Day),
            (24 * 7, Self::Week),
            (24 * 30, Self::Month),
        ];
        let fits = |(hours, _): &(i64, Self)| length.as_hours() < hours * MOST_PERIODS;
        steps
            .into_iter()
            .find(fits)
            .map_or(Self::Year, |(_, step)| step)
    }

    fn label(self, time: Timestamp) -> String {
        let format = match self {
            Self::Hour => "%Y-%m-%dT%H",
            Self::Day => "%Y-%m-%d",
            Self::Week => "%G-W%V",
            Self::Month => "%Y-%m",
            Self::Year => "%Y",
        };
        Offset::UTC.to_datetime(time).strftime(format).to_string()
    }

    fn periods(self, first: Timestamp, last: Timestamp) -> Vec<String> {
        let stride = match self {
            Self::Hour => HOUR,
            Self::Day | Self::Week | Self::Month => DAY,
            Self::Year => DAY * 365,
        };
        let times = std::iter::successors(Some(first), |time| time.checked_add(stride).ok())
            .take_while(|time| *time < last);
        let mut periods: Vec<String> = times.chain([last]).map(|time| self.label(time)).collect();
        periods.dedup();
        periods
    }
}
