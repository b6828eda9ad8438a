//! The one redaction step, which comes before any renderer or clipping.

use std::ops::Deref;

use mgsift_diagnosis::{
    Cause, Check, ClusterSummary, Dependency, Evidence, Excerpt, Finding, Gather, Lane, Missing,
    Need, ObjectName, Outcome, Period, Problem, Report, Step, Trace, TraceStep, TrailEnd, Update,
    shorten_quotes, whole_quotes,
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
            Part::Excerpt { excerpt, .. } => redactor.learn_from(&excerpt.text),
        });
        visit_report(&mut report, &mut |part| match part {
            Part::Text(text) => {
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
        problems,
        timeline,
        traces,
    } = report;
    visit_cluster(cluster, visit);
    for finding in findings {
        visit_finding(finding, visit);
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
}

fn visit_cluster(cluster: &mut ClusterSummary, visit: &mut Visitor<'_>) {
    let ClusterSummary {
        version,
        update,
        platform,
        id,
        nodes: _,
        collected_at: _,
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
        notes,
        since: _,
        until: _,
        explained_by,
        evidence,
        chain,
        trail_end,
    } = finding;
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
    } = trace;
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
mod tests {
    use jiff::Timestamp;
    use mgsift_diagnosis::{
        Answer, Direction, FindingId, ObjectHealth, ProblemKind, RuleId, Severity, State, Tone,
    };
    use mgsift_redact::Names;

    use super::*;

    fn evidence(text: &str, cited: &str, other: &str) -> Evidence {
        let start = text.find(cited).unwrap();
        Evidence {
            input: other.into(),
            file: other.into(),
            line: 7,
            end_line: 8,
            bytes: 100..120,
            label: other.into(),
            redacted: false,
            excerpt: Excerpt {
                text: text.into(),
                first_line: 6,
                highlight: start..start + cited.len(),
            },
        }
    }

    /// A report with `text` in every string.
    fn report(text: &str, evidence: Vec<Evidence>) -> Report {
        let rule = RuleId::new("a-rule");
        let missing = Missing {
            what: text.into(),
            command: text.into(),
        };
        let object = ObjectName {
            group: text.into(),
            kind: text.into(),
            namespace: text.into(),
            name: text.into(),
        };
        let outcomes = [
            Outcome::NotApplicable(text.into()),
            Outcome::NotCollected(missing.clone()),
            Outcome::Failed(text.into()),
        ];
        let check = |outcome| Check {
            rule: rule.clone(),
            title: text.into(),
            area: text.into(),
            outcome,
        };
        Report {
            cluster: ClusterSummary {
                version: Some(text.into()),
                update: Some(Update {
                    target: text.into(),
                    direction: Direction::Upgrade,
                    started_at: None,
                }),
                platform: Some(text.into()),
                id: Some(text.into()),
                nodes: None,
                collected_at: None,
                gather: Gather {
                    kinds: vec![text.into()],
                    shortfalls: vec![text.into()],
                },
            },
            checks: outcomes.map(check).into(),
            traces: vec![Trace {
                steps: vec![TraceStep {
                    object: object.clone(),
                    health: ObjectHealth::Failed,
                    predicate: text.into(),
                    is_at_fault: true,
                    is_repeat: false,
                    findings: Vec::new(),
                    causes: Vec::new(),
                    need: Some(Need {
                        by: 0,
                        relation: None,
                        is_optional: false,
                        field: Some(text.into()),
                        evidence: evidence.first().cloned(),
                    }),
                }],
                answer: Answer::TrailEnds,
                causes: Vec::new(),
                trail_end: Some(TrailEnd {
                    object: object.clone(),
                    missing: missing.clone(),
                }),
                left_out: 0,
            }],
            findings: vec![Finding {
                id: FindingId(1),
                rule,
                severity: Severity::Error,
                state: State::Active,
                title: text.into(),
                subject: text.into(),
                component: text.into(),
                remedy: text.into(),
                notes: vec![text.into()],
                since: None,
                until: None,
                chain: vec![Step {
                    object: Some(object.clone()),
                    statement: text.into(),
                    findings: Vec::new(),
                    dependency: Some(Dependency {
                        on: 0,
                        relation: None,
                        evidence: evidence.first().cloned(),
                    }),
                }],
                trail_end: Some(TrailEnd { object, missing }),
                explained_by: Some(Cause {
                    finding: FindingId(2),
                    reason: text.into(),
                }),
                evidence,
            }],
            problems: vec![Problem {
                input: text.into(),
                file: text.into(),
                message: text.into(),
                kind: ProblemKind::Damage,
            }],
            timeline: vec![Lane {
                name: text.into(),
                periods: vec![Period {
                    start: Timestamp::UNIX_EPOCH,
                    end: None,
                    label: text.into(),
                    tone: Tone::Down,
                }],
            }],
        }
    }

    #[test]
    fn redacts_every_string_with_what_any_excerpt_reveals() {
        let build = |secret: &str, host: &str| {
            let bare = format!("{secret} on {host}");
            let excerpt = format!("May 06 07:08:09 {host} app[1]: password={secret} failed");
            report(&bare, vec![evidence(&excerpt, "failed", &bare)])
        };
        let mut redactor = Redactor::default();
        redactor.pseudonymise(Names::default());
        let redacted = Redacted::new(build(&"hunter2".repeat(2), "zeus"), &mut redactor);
        assert_eq!(*redacted, build("REDACTED", "anon-host-001"));
    }

    #[test]
    fn highlights_follow_their_text() {
        let text = "é password=hunter2 was refused";
        for (cited, expected, changed) in [
            ("é password=", "é password=", false),
            (" was refused", " was refused", false),
            ("nter", "REDACTED", true),
            ("2 was", "REDACTED was", true),
        ] {
            let report = report("", vec![evidence(text, cited, "")]);
            let redacted = Redacted::new(report, &mut Redactor::default());
            let evidence = &redacted.findings[0].evidence[0];
            assert_eq!((evidence.text(), evidence.redacted), (expected, changed));
            assert_eq!((evidence.line, evidence.bytes.clone()), (7, 100..120));
        }
    }
}
