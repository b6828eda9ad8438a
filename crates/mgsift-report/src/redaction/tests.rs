use jiff::Timestamp;
use mgsift_diagnosis::sheet::{Block, Detail, Fact, Grade, Plot, Row, Series, Sheet, Table};
use mgsift_diagnosis::{
    Action, ActorKind, Answer, Direction, FindingId, ObjectHealth, ProblemKind, RuleId, Severity,
    State, Tone, Trigger,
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

fn sheet(text: &str) -> Sheet {
    let fact = Fact::new("", Grade::Plain, text).with([Detail::new(Grade::Plain, text)]);
    let row = Row {
        grade: Grade::Plain,
        cells: vec![text.into()],
    };
    let series = Series {
        name: text.into(),
        steps: Vec::new(),
        durations: Vec::new(),
        marks: Vec::new(),
    };
    Sheet {
        id: "",
        title: "",
        blocks: vec![
            Block::Heading(text.into()),
            Block::Note(text.into()),
            Block::Statement(Grade::Plain, text.into()),
            Block::Facts(vec![fact]),
            Block::Table(Table {
                headers: Vec::new(),
                rows: vec![row],
            }),
            Block::Plot(Plot {
                title: "",
                from: Timestamp::UNIX_EPOCH,
                to: Timestamp::UNIX_EPOCH,
                bands: Vec::new(),
                first_long_band: 0,
                series: vec![series],
            }),
        ],
        lacking: vec![Missing {
            what: text.into(),
            command: text.into(),
        }],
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
    let change = |evidence: &Evidence| Change {
        time: Timestamp::UNIX_EPOCH,
        object: object.clone(),
        action: Action::Deleted,
        actor: Actor {
            kind: ActorKind::Person,
            user: Some(text.into()),
            impersonated: Some(text.into()),
            client: Some(text.into()),
        },
        remark: Some(text.into()),
        fields: vec![text.into()],
        evidence: evidence.clone(),
    };
    let changes = Vec::from_iter(evidence.first().map(change));
    Report {
        selection: Default::default(),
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
            is_time_inferred: false,
            audited: None,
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
            changes: changes.clone(),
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
            risk: mgsift_diagnosis::Risk::ReadOnly,
            notes: vec![text.into()],
            since: None,
            until: None,
            chain: vec![Step {
                object: Some(object.clone()),
                statement: text.into(),
                repeats: Vec::new(),
                findings: Vec::new(),
                dependency: Some(Dependency {
                    on: 0,
                    relation: None,
                    evidence: evidence.first().cloned(),
                }),
            }],
            trail_end: Some(TrailEnd { object, missing }),
            changed: (changes.first().cloned()).map(|change| Trigger { change, lead: None }),
            explained_by: Some(Cause {
                finding: FindingId(2),
                reason: text.into(),
            }),
            evidence,
        }],
        changes,
        problems: vec![Problem {
            input: text.into(),
            file: text.into(),
            message: text.into(),
            kind: ProblemKind::Damage,
        }],
        overview: Some(Overview {
            channel: Some(text.into()),
            network_type: Some(text.into()),
            topology: Some(text.into()),
            in_motion: vec![text.into()],
            ..Overview::default()
        }),
        sheets: vec![sheet(text)],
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
