//! The JSON of `mgsift why`.

use std::collections::BTreeSet;

use mgsift_diagnosis::{Answer, FindingId, ObjectHealth, Report, Trace, TraceStep};
use serde_json::{Value, json};

use super::{SCHEMA_VERSION, changes, convert};

/// Each of the report's traces, and the findings that they name, as the JSON report has them.
pub fn traces(report: &Report) -> Value {
    let steps = report.traces.iter().flat_map(|trace| &trace.steps);
    let named: BTreeSet<String> = steps
        .flat_map(|step| step.findings.iter().chain(&step.causes))
        .map(ToString::to_string)
        .collect();
    let mut findings = convert::report(report).findings;
    findings.retain(|finding| named.contains(&finding.id));
    let is_dated = report.cluster.collected_at.is_some();
    json!({
        "schema_version": SCHEMA_VERSION,
        "items": Value::from_iter(report.traces.iter().map(|it| trace(it, is_dated))),
        "findings": findings,
    })
}

fn trace(trace: &Trace, is_dated: bool) -> Value {
    let time = |time: Option<_>| time.filter(|_| is_dated).map(convert::whole_seconds);
    json!({
        "answer": match trace.answer {
            Answer::Healthy => "healthy",
            Answer::NoSign => "no-sign",
            Answer::Progressing => "progressing",
            Answer::Suspended => "suspended",
            Answer::DependencyFails => "dependency-fails",
            Answer::CauseFound => "cause-found",
            Answer::TrailEnds => "trail-ends",
            Answer::Absent => "absent",
            Answer::NotCollected => "not-collected",
        },
        "causes": ids(&trace.causes),
        "trail_end": trace.trail_end.as_ref().map(convert::trail_end),
        "steps": Value::from_iter(trace.steps.iter().map(step)),
        "left_out": trace.left_out,
        "changes": Vec::from_iter(trace.changes.iter().map(|it| changes::change(it, time))),
    })
}

fn step(step: &TraceStep) -> Value {
    json!({
        "object": convert::object(&step.object),
        "health": match step.health {
            ObjectHealth::Healthy => "healthy",
            ObjectHealth::Progressing => "progressing",
            ObjectHealth::Suspended => "suspended",
            ObjectHealth::Failed => "failed",
            ObjectHealth::Unknown => "unknown",
            ObjectHealth::Absent => "absent",
            ObjectHealth::NotCollected => "not-collected",
        },
        "statement": format!("{} {}", step.object, step.predicate),
        "at_fault": step.is_at_fault,
        "repeat": step.is_repeat,
        "findings": ids(&step.findings),
        "causes": ids(&step.causes),
        "need": step.need.as_ref().map(|need| json!({
            "by": need.by,
            "relation": need.relation.map(convert::relation),
            "optional": need.is_optional,
            "field": need.field,
            "evidence": need.evidence.as_ref().map(convert::evidence),
        })),
    })
}

fn ids(ids: &[FindingId]) -> Vec<String> {
    ids.iter().map(ToString::to_string).collect()
}
