//! From the internal types to the published ones.

use jiff::Timestamp;
use mgsift_diagnosis as internal;

use super::{SCHEMA_VERSION, changes, types::*};
use crate::view;

pub(super) fn report(report: &internal::Report) -> Report {
    // Without a collection time, the years of other times may be made up.
    let is_dated = report.cluster.collected_at.is_some();
    let time = |time: Option<Timestamp>| time.filter(|_| is_dated).map(whole_seconds);
    Report {
        schema_version: SCHEMA_VERSION,
        tool_version: env!("CARGO_PKG_VERSION").to_owned(),
        cluster: cluster(&report.cluster, time),
        findings: (report.findings.iter())
            .map(|each| finding(each, time))
            .collect(),
        checks: report.checks.iter().map(check).collect(),
        selection: Selection {
            only: report.selection.only.clone(),
            skip: report.selection.skip.clone(),
        },
        problems: report.problems.iter().map(problem).collect(),
        timeline: (report.timeline.iter().filter(|_| is_dated))
            .map(lane)
            .collect(),
        changes: (report.changes.iter())
            .map(|each| changes::change(each, time))
            .collect(),
        overview: report.overview.as_ref().map(super::overview::overview),
    }
}

/// Common readers, such as `jq`, refuse fractions of a second.
pub(super) fn whole_seconds(time: Timestamp) -> Timestamp {
    Timestamp::from_second(time.as_second()).unwrap_or(time)
}

fn cluster(
    cluster: &internal::ClusterSummary,
    time: impl Fn(Option<Timestamp>) -> Option<Timestamp>,
) -> Cluster {
    Cluster {
        version: cluster.version.clone(),
        platform: cluster.platform.clone(),
        collected_at: time(cluster.collected_at),
        collected_at_inferred: cluster.collected_at.map(|_| cluster.is_time_inferred),
        id: cluster.id.clone(),
        nodes: cluster.nodes,
        update: cluster.update.as_ref().map(|update| Update {
            target: update.target.clone(),
            direction: match update.direction {
                internal::Direction::Install => Direction::Install,
                internal::Direction::Upgrade => Direction::Upgrade,
                internal::Direction::Downgrade => Direction::Downgrade,
            },
            started_at: time(update.started_at),
        }),
        audited: cluster.audited.map(changes::audited),
        gather: Gather {
            kinds: cluster.gather.kinds.clone(),
            shortfalls: cluster.gather.shortfalls.clone(),
        },
    }
}

fn finding(
    finding: &internal::Finding,
    time: impl Fn(Option<Timestamp>) -> Option<Timestamp>,
) -> Finding {
    let link = finding.explained_by.as_ref();
    Finding {
        id: finding.id.to_string(),
        rule: finding.rule.to_string(),
        severity: match finding.severity {
            internal::Severity::Info => Severity::Info,
            internal::Severity::Warning => Severity::Warning,
            internal::Severity::Error => Severity::Error,
        },
        state: match finding.state {
            internal::State::Active => State::Active,
            internal::State::Recovered => State::Recovered,
        },
        title: finding.title.clone(),
        subject: finding.subject.clone(),
        component: finding.component.clone(),
        remedy: finding.remedy.clone(),
        remedy_risk: Some(match finding.risk {
            internal::Risk::ReadOnly => Risk::ReadOnly,
            internal::Risk::Disruptive => Risk::Disruptive,
            internal::Risk::Destructive => Risk::Destructive,
        }),
        explained_by: link.map(|link| link.finding.to_string()),
        link_reason: link.map(|link| link.reason.clone()),
        notes: finding.notes.clone(),
        since: time(finding.since),
        until: time(finding.until),
        evidence: finding.evidence.iter().map(evidence).collect(),
        chain: finding.chain.iter().map(step).collect(),
        trail_end: finding.trail_end.as_ref().map(trail_end),
        changed: (finding.changed.as_ref()).map(|it| changes::trigger(it, &time)),
    }
}

fn step(step: &internal::Step) -> Step {
    Step {
        object: step.object.as_ref().map(object),
        statement: step.statement.clone(),
        findings: step.findings.iter().map(ToString::to_string).collect(),
        dependency: step.dependency.as_ref().map(|dependency| Dependency {
            on: dependency.on,
            relation: dependency.relation.map(relation),
            evidence: dependency.evidence.as_ref().map(evidence),
        }),
    }
}

pub(super) fn relation(relation: internal::Relation) -> Relation {
    match relation {
        internal::Relation::Owns => Relation::Owns,
        internal::Relation::RefersTo => Relation::RefersTo,
        internal::Relation::Selects => Relation::Selects,
        internal::Relation::IsServedBy => Relation::IsServedBy,
        internal::Relation::RunsOn => Relation::RunsOn,
        internal::Relation::Calls => Relation::Calls,
        internal::Relation::IsAdmittedBy => Relation::IsAdmittedBy,
    }
}

pub(super) fn object(object: &internal::ObjectName) -> ObjectName {
    ObjectName {
        group: object.group.clone(),
        kind: object.kind.clone(),
        namespace: object.namespace.clone(),
        name: object.name.clone(),
    }
}

pub(super) fn trail_end(end: &internal::TrailEnd) -> TrailEnd {
    TrailEnd {
        object: object(&end.object),
        missing: end.missing.what.clone(),
        command: end.missing.command.clone(),
    }
}

pub(super) fn evidence(evidence: &internal::Evidence) -> Evidence {
    Evidence {
        input: evidence.input.clone(),
        file: evidence.file.clone(),
        line: evidence.line,
        end_line: evidence.end_line,
        start: evidence.bytes.start,
        end: evidence.bytes.end,
        text: evidence.text().to_owned(),
        redacted: evidence.redacted,
        label: evidence.label.clone(),
    }
}

fn check(check: &internal::Check) -> Check {
    let (outcome, command) = match &check.outcome {
        internal::Outcome::Passed => (Outcome::Passed, None),
        internal::Outcome::Found => (Outcome::Found, None),
        internal::Outcome::NotApplicable(_) => (Outcome::NotApplicable, None),
        internal::Outcome::NotCollected(missing) => (Outcome::NotCollected, Some(&missing.command)),
        internal::Outcome::Failed(_) => (Outcome::Failed, None),
    };
    Check {
        rule: check.rule.to_string(),
        outcome,
        title: check.title.clone(),
        area: check.area.clone(),
        detail: view::detail(&check.outcome).map(str::to_owned),
        command: command.cloned(),
    }
}

fn problem(problem: &internal::Problem) -> Problem {
    Problem {
        file: problem.file.clone(),
        message: problem.message.clone(),
        input: problem.input.clone(),
        kind: match problem.kind {
            internal::ProblemKind::Damage => ProblemKind::Loss,
            internal::ProblemKind::Notice => ProblemKind::Notice,
        },
    }
}

fn lane(lane: &internal::Lane) -> Lane {
    let period = |period: &internal::Period| Period {
        start: whole_seconds(period.start),
        end: period.end.map(whole_seconds),
        label: period.label.clone(),
        tone: match period.tone {
            internal::Tone::Changing => Tone::Changing,
            internal::Tone::Degraded => Tone::Degraded,
            internal::Tone::Down => Tone::Down,
        },
    };
    Lane {
        name: lane.name.clone(),
        periods: lane.periods.iter().map(period).collect(),
    }
}
