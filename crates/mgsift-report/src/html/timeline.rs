//! The chart: the cluster's lanes and the findings, on one axis that ends at the collection.

use std::cmp::Reverse;
use std::collections::HashSet;

use jiff::Timestamp;
use mgsift_diagnosis::{Finding, Lane, Severity, Tone, brief_duration};
use serde::Serialize;

use super::findings::{Family, tone};
use crate::view::View;
use crate::view::prose::line;

const MINUTE: i64 = 60;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;
const STEPS: [i64; 14] = [
    10,
    30,
    MINUTE,
    5 * MINUTE,
    10 * MINUTE,
    15 * MINUTE,
    30 * MINUTE,
    HOUR,
    3 * HOUR,
    6 * HOUR,
    12 * HOUR,
    DAY,
    2 * DAY,
    7 * DAY,
];
const MOST_TICKS: i64 = 8;
const LANES_SHOWN: usize = 40;
const FINDINGS_SHOWN: usize = 25;

#[derive(Serialize)]
pub(super) struct Chart {
    start: Option<String>,
    end: Option<String>,
    ticks: Vec<Tick>,
    lanes: Vec<Track>,
    findings: Vec<Track>,
    /// Periods and findings that are not drawn.
    left_out: usize,
}

#[derive(Serialize)]
struct Tick {
    left: String,
    label: String,
}

#[derive(Serialize)]
struct Track {
    name: String,
    /// The ID of the finding, if it is one.
    anchor: Option<String>,
    /// Periods that overlap, or differ in tone, go on separate rows.
    rows: Vec<Vec<Bar>>,
}

#[derive(Serialize)]
struct Bar {
    /// Percentages of the axis.
    left: String,
    width: String,
    /// A CSS class.
    tone: String,
    label: String,
    is_short: bool,
    /// A CSS class: where the label goes, if the bar is short and has its row to itself.
    free_side: &'static str,
    began_earlier: bool,
    when: String,
}

/// Seconds since the epoch.
#[derive(Clone, Copy)]
struct Axis {
    start: i64,
    end: i64,
}

impl Chart {
    pub(super) fn new(view: &View, families: &[Family], most_periods: usize) -> Option<Self> {
        let now = view.report.cluster.collected_at?;
        let axis = Axis::new(view, now)?;
        let carded: HashSet<_> = (families.iter())
            .flat_map(|family| std::iter::once(&family.cause).chain(&family.symptoms))
            .map(|card| card.finding)
            .collect();
        let dated = || dated_findings(view).filter(|finding| carded.contains(&finding.id));
        let findings: Vec<_> = dated()
            .filter_map(|finding| finding_track(view, axis, finding))
            .take(FINDINGS_SHOWN)
            .collect();
        let lanes = &view.report.timeline;
        let each = most_periods / lanes.len().clamp(1, LANES_SHOWN);
        let tracks: Vec<_> = (lanes.iter())
            .filter_map(|lane| lane_track(view, axis, lane, each))
            .take(LANES_SHOWN)
            .collect();

        let all = dated_findings(view).count() + lanes.iter().flat_map(|l| &l.periods).count();
        let bars = tracks.iter().flat_map(|track| &track.rows).flatten();
        Some(Self {
            start: view.clock.date(Timestamp::from_second(axis.start).ok()),
            end: view.clock.date(Some(now)),
            ticks: axis.ticks(),
            left_out: all - findings.len() - bars.count(),
            lanes: tracks,
            findings,
        })
    }
}

impl Axis {
    /// Spans everything, unless old history would squeeze the present fault into a sliver.
    fn new(view: &View, now: Timestamp) -> Option<Self> {
        let end = now.as_second();
        let periods = view.report.timeline.iter().flat_map(|lane| &lane.periods);
        let ages: Vec<_> = (periods.flat_map(|period| [Some(period.start), period.end]))
            .chain(dated_findings(view).flat_map(|finding| [finding.since, finding.until]))
            .flatten()
            .map(|time| end - time.as_second())
            .collect();
        let fault = (view.active.first())
            .filter(|tree| tree.weight() == Severity::Error)
            .and_then(|tree| tree.findings().filter_map(|finding| finding.since).min());
        let longest = fault.map_or(2 * DAY, |since| {
            (4 * (end - since.as_second())).max(2 * HOUR)
        });
        let recent = ages.iter().filter(|&&age| age <= longest).max();
        let span = MINUTE.max(*recent.or(ages.iter().max())?);
        Some(Self {
            start: end - span - span / 25,
            end,
        })
    }

    fn percent(self, second: i64) -> f64 {
        let offset = second.clamp(self.start, self.end) - self.start;
        100.0 * offset as f64 / (self.end - self.start) as f64
    }

    fn ticks(self) -> Vec<Tick> {
        let span = self.end - self.start;
        let step = (STEPS.into_iter().find(|step| span / step < MOST_TICKS))
            .unwrap_or((span / (MOST_TICKS * DAY) + 1) * DAY);
        let format = match step {
            ..MINUTE => "%H:%M:%S",
            DAY.. if span > 300 * DAY => "%Y-%m-%d",
            DAY.. => "%b %d",
            _ if span > DAY => "%b %d %H:%M",
            _ => "%H:%M",
        };
        (self.start.div_euclid(step) + 1..=self.end.div_euclid(step))
            .filter_map(|multiple| Timestamp::from_second(multiple * step).ok())
            .map(|time| Tick {
                left: format!("{:.2}", self.percent(time.as_second())),
                label: time.strftime(format).to_string(),
            })
            .collect()
    }

    /// The bar for a period, unless it ended before the axis starts.
    fn bar(
        self,
        view: &View,
        (start, end): (Timestamp, Option<Timestamp>),
        tone: String,
        label: &str,
    ) -> Option<Bar> {
        let last = end.map_or(self.end, Timestamp::as_second);
        if last < self.start {
            return None;
        }
        let left = self.percent(start.as_second()).min(99.5);
        let width = (self.percent(last) - left).max(0.5);
        let length = brief_duration(jiff::SignedDuration::from_secs(last - start.as_second()));
        let from = view.clock.date(Some(start))?;
        let until = view.clock.date(end).unwrap_or("the collection".to_owned());
        Some(Bar {
            left: format!("{left:.2}"),
            width: format!("{width:.2}"),
            tone,
            label: line(label, 160),
            is_short: width < 15.0,
            free_side: if left > 50.0 { "before" } else { "after" },
            began_earlier: start.as_second() < self.start,
            when: match end == Some(start) {
                true => from,
                false => format!("{from} to {until} ({length})"),
            },
        })
    }
}

fn dated_findings<'a>(view: &'a View) -> impl Iterator<Item = &'a Finding> {
    (view.active.iter().chain(&view.recovered))
        .flat_map(|tree| tree.findings())
        .filter(|finding| finding.since.or(finding.until).is_some())
}

fn finding_track(view: &View, axis: Axis, finding: &Finding) -> Option<Track> {
    let start = finding.since.or(finding.until)?;
    let end = (!finding.is_active()).then(|| finding.until.unwrap_or(start));
    let bar = axis.bar(view, (start, end), tone(finding), finding.rule.as_str())?;
    Some(Track {
        name: line(&finding.subject, 120),
        anchor: Some(finding.id.to_string()),
        rows: vec![vec![bar]],
    })
}

/// The newest `most` periods of a lane.
fn lane_track(view: &View, axis: Axis, lane: &Lane, most: usize) -> Option<Track> {
    let mut periods: Vec<_> = lane.periods.iter().collect();
    periods.sort_by_key(|period| period.start);
    periods.drain(..periods.len().saturating_sub(most));
    periods.sort_by_key(|period| Reverse(period.tone));
    let mut rows: Vec<(Timestamp, Vec<Bar>)> = Vec::new();
    for period in periods {
        let tone = match period.tone {
            Tone::Changing => "info",
            Tone::Degraded => "warning",
            Tone::Down => "error",
        };
        let span = (period.start, period.end);
        let Some(bar) = axis.bar(view, span, tone.to_owned(), &period.label) else {
            continue;
        };
        let end = period.end.unwrap_or(Timestamp::MAX);
        match rows
            .iter_mut()
            .find(|(free, bars)| *free <= period.start && bars[0].tone == tone)
        {
            Some((free, bars)) => {
                *free = end;
                bars.push(bar);
            }
            None => rows.push((end, vec![bar])),
        }
    }
    (!rows.is_empty()).then(|| Track {
        name: line(&lane.name, 120),
        anchor: None,
        rows: rows.into_iter().map(|(_, bars)| bars).collect(),
    })
}
