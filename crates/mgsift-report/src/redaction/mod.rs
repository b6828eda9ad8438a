//! The one redaction step, which comes before any renderer or clipping.

use std::ops::Deref;

use mgsift_diagnosis::{
    Actor, Cause, Change, Check, ClusterSummary, Dependency, Evidence, Excerpt, Finding, Gather,
    Lane, Missing, Need, ObjectName, Outcome, Overview, Period, Problem, Report, Step, Trace,
    TraceStep, TrailEnd, Update, shorten_quotes, whole_quotes,
};
use mgsift_redact::Redactor;

/// A report that is safe to print. Renderers take nothing else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Redacted(Report);

impl Redacted {
    /// Redacts every string but the rule IDs. Offsets and line numbers still index the original
    /// files.
    pub fn new(mut report: Report, redactor: &mut Redactor) -> Self {
        // A title can quote, bare, a value that only a later excerpt shows to be secret.
        visit_report(&mut report, &mut |part| match part {
            Part::Text(text) => redactor.learn_from(&whole_quotes(text)),
            Part::User(name) => redactor.learn_user(name),
            Part::Excerpt { excerpt, .. } => redactor.learn_from(&excerpt.text),
        });
        visit_report(&mut report, &mut |part| match part {
            Part::Text(text) | Part::User(text) => {
                let shortened = shorten_quotes(text, |quote| redactor.mask_secrets(quote));
                *text = redactor.redact(&shortened).text;
            }
            Part::Excerpt { excerpt, redacted } => *redacted |= redact_excerpt(excerpt, redactor),
        });
        Self(report)
    }
}

/// The report with its quotes shortened and nothing masked, for a user who asks to see secrets.
pub fn unredacted(mut report: Report) -> Report {
    visit_report(&mut report, &mut |part| {
        if let Part::Text(text) = part {
            *text = shorten_quotes(text, str::to_owned).into_owned();
        }
    });
    report
}

impl Deref for Redacted {
    type Target = Report;

    fn deref(&self) -> &Report {
        &self.0
    }
}

/// Returns whether the highlighted text changed.
fn redact_excerpt(excerpt: &mut Excerpt, redactor: &mut Redactor) -> bool {
    let Excerpt {
        text,
        first_line: _,
        highlight,
    } = excerpt;
    let redaction = redactor.redact(text);
    let moved = redaction.map(highlight.clone());
    let changed = text.get(highlight.clone()) != redaction.text.get(moved.clone());
    *highlight = moved;
    *text = redaction.text;
    changed
}

enum Part<'a> {
    Text(&'a mut String),
    User(&'a mut String),
    Excerpt {
        excerpt: &'a mut Excerpt,
        redacted: &'a mut bool,
    },
}

type Visitor<'v> = dyn FnMut(Part<'_>) + 'v;

fn visit_texts<'a>(texts: impl IntoIterator<Item = &'a mut String>, visit: &mut Visitor<'_>) {
    texts.into_iter().map(Part::Text).for_each(visit);
}

// Each pattern below names every field, so that a new one does not compile until it is handled.

fn visit_report(report: &mut Report, visit: &mut Visitor<'_>) {
    let Report {
        cluster,
        findings,
        checks,
        // These are IDs of checks.
        selection: _,
        problems,
        timeline,
        changes,
        traces,
        overview,
        sheets,
    } = report;
    visit_cluster(cluster, visit);
    for finding in findings {
        visit_finding(finding, visit);
    }
    for change in changes {
        visit_change(change, visit);
    }
    for trace in traces {
        visit_trace(trace, visit);
    }
    for check in checks {
        visit_check(check, visit);
    }
    for Problem {
        input,
        file,
        message,
        kind: _,
    } in problems
    {
        visit_texts([input, file, message], visit);
    }
    for Lane { name, periods } in timeline {
        visit(Part::Text(name));
        for Period {
            start: _,
            end: _,
            label,
            tone: _,
        } in periods
        {
            visit(Part::Text(label));
        }
    }
    // These come last, so that the findings get the same pseudonyms with and without them.
    if let Some(overview) = overview {
        visit_overview(overview, visit);
    }
    for sheet in sheets {
        sheet.visit_texts(&mut |text| visit(Part::Text(text)));
    }
}

fn visit_overview(overview: &mut Overview, visit: &mut Visitor<'_>) {
    let Overview {
        channel,
        network_type,
        topology,
        has_proxy: _,
        nodes: _,
        operators: _,
        degraded_operators: _,
        etcd_members: _,
        firing_alerts: _,
        in_motion,
    } = overview;
    let settings = [channel, network_type, topology].into_iter().flatten();
    visit_texts(settings.chain(in_motion), visit);
}

fn visit_cluster(cluster: &mut ClusterSummary, visit: &mut Visitor<'_>) {
    let ClusterSummary {
        version,
        update,
        platform,
        id,
        nodes: _,
        collected_at: _,
        is_time_inferred: _,
        audited: _,
        gather: Gather { kinds, shortfalls },
    } = cluster;
    visit_texts([version, platform, id].into_iter().flatten(), visit);
    visit_texts(kinds.iter_mut().chain(shortfalls), visit);
    if let Some(Update {
        target,
        direction: _,
        started_at: _,
    }) = update
    {
        visit(Part::Text(target));
    }
}

fn visit_finding(finding: &mut Finding, visit: &mut Visitor<'_>) {
    let Finding {
        id: _,
        rule: _,
        severity: _,
        state: _,
        title,
        subject,
        component,
        remedy,
        risk: _,
        notes,
        since: _,
        until: _,
        explained_by,
        evidence,
        chain,
        trail_end,
        changed,
    } = finding;
    if let Some(trigger) = changed {
        visit_change(&mut trigger.change, visit);
    }
    visit_texts([title, subject, component, remedy], visit);
    visit_texts(notes, visit);
    if let Some(Cause { finding: _, reason }) = explained_by {
        visit(Part::Text(reason));
    }
    for evidence in evidence {
        visit_evidence(evidence, visit);
    }
    for step in chain {
        visit_step(step, visit);
    }
    if let Some(end) = trail_end {
        visit_trail_end(end, visit);
    }
}

fn visit_change(change: &mut Change, visit: &mut Visitor<'_>) {
    let Change {
        time: _,
        object,
        action: _,
        actor:
            Actor {
                kind: _,
                user,
                impersonated,
                client,
            },
        remark,
        fields,
        evidence,
    } = change;
    for name in [user, impersonated].into_iter().flatten() {
        visit(Part::User(name));
    }
    visit_object(object, visit);
    visit_texts([client, remark].into_iter().flatten().chain(fields), visit);
    visit_evidence(evidence, visit);
}

fn visit_trail_end(end: &mut TrailEnd, visit: &mut Visitor<'_>) {
    let TrailEnd {
        object,
        missing: Missing { what, command },
    } = end;
    visit_object(object, visit);
    visit_texts([what, command], visit);
}

fn visit_trace(trace: &mut Trace, visit: &mut Visitor<'_>) {
    let Trace {
        steps,
        answer: _,
        causes: _,
        trail_end,
        left_out: _,
        changes,
    } = trace;
    for change in changes {
        visit_change(change, visit);
    }
    for TraceStep {
        object,
        health: _,
        predicate,
        is_at_fault: _,
        is_repeat: _,
        findings: _,
        causes: _,
        need,
    } in steps
    {
        visit_object(object, visit);
        visit(Part::Text(predicate));
        if let Some(Need {
            by: _,
            relation: _,
            is_optional: _,
            field,
            evidence,
        }) = need
        {
            visit_texts(field, visit);
            if let Some(evidence) = evidence {
                visit_evidence(evidence, visit);
            }
        }
    }
    if let Some(end) = trail_end {
        visit_trail_end(end, visit);
    }
}

fn visit_step(step: &mut Step, visit: &mut Visitor<'_>) {
    let Step {
        object,
        statement,
        findings: _,
        repeats: _,
        dependency,
    } = step;
    visit(Part::Text(statement));
    if let Some(object) = object {
        visit_object(object, visit);
    }
    if let Some(Dependency {
        on: _,
        relation: _,
        evidence: Some(evidence),
    }) = dependency
    {
        visit_evidence(evidence, visit);
    }
}

fn visit_object(object: &mut ObjectName, visit: &mut Visitor<'_>) {
    let ObjectName {
        group,
        kind,
        namespace,
        name,
    } = object;
    visit_texts([group, kind, namespace, name], visit);
}

fn visit_evidence(evidence: &mut Evidence, visit: &mut Visitor<'_>) {
    let Evidence {
        input,
        file,
        line: _,
        end_line: _,
        bytes: _,
        label,
        redacted,
        excerpt,
    } = evidence;
    visit_texts([input, file, label], visit);
    visit(Part::Excerpt { excerpt, redacted });
}

fn visit_check(check: &mut Check, visit: &mut Visitor<'_>) {
    let Check {
        rule: _,
        title,
        area,
        outcome,
    } = check;
    visit_texts([title, area], visit);
    match outcome {
        Outcome::Passed | Outcome::Found => {}
        Outcome::NotApplicable(reason) | Outcome::Failed(reason) => visit(Part::Text(reason)),
        Outcome::NotCollected(Missing { what, command }) => visit_texts([what, command], visit),
    }
}

#[cfg(test)]
mod tests;
