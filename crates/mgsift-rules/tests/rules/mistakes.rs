//! Each mistake in a rule file is reported at its line.

use mgsift_rules::{Complaint, RuleFile};
use miette::Diagnostic;

const VALID: &str = "\
format: 1
id: sample
title: A sample
severity: error
explanation: It fails.
remedy: Fix {{ pump }}.
select:
  - messages:
      - the pump (?P<pump>\\S+) failed
    evidence:
      - {capture: pump, label: this one}
  - objects: Pod
    let: {phase: object.status.phase}
    when: phase == 'Failed'
    evidence:
      - {field: phase, label: it failed}
finding:
  breaks: [workload]
tests:
  - {name: it fires, paste: 'E0101 00:00:00.000000 1 x.go:1] the pump p1 failed', expect: error}
  - {name: it is quiet, objects: [{kind: Pod, metadata: {name: a}, status: {phase: Running}}], expect: quiet}
";

/// The first complaint, and the text that it points at.
fn first_complaint(text: &str) -> Option<(String, &str)> {
    let file = RuleFile::new("sample.yaml", text.to_owned());
    let all = |rule| {
        file.warnings(&rule)
            .into_iter()
            .chain(file.test(&rule))
            .chain(file.untested_fields(&rule))
            .next()
    };
    let complaint: Complaint = file.compile(&["taken"]).map_or_else(Some, all)?;
    assert!(
        complaint.render().contains("sample.yaml:"),
        "{}",
        complaint.render()
    );
    let label = complaint
        .labels()
        .and_then(|mut labels| labels.next())
        .expect("a place");
    Some((
        complaint.to_string(),
        &text[label.offset()..][..label.len()],
    ))
}

#[test]
#[rustfmt::skip]
fn each_mistake_is_named_and_placed() {
    assert_eq!(first_complaint(VALID), None);
    let when = "phase == 'Failed'";
    for (right, wrong, says, points_at) in [
        ("format: 1", "format: 2\nnovelty: yes", "reads rule format 1, not 2", "2"),
        ("id: sample", "id: Sample_1", "lower-case words", "Sample_1"),
        ("id: sample", "id: taken", "already has the ID", "taken"),
        ("title: A sample", "title: A {{ pump }}", "takes no values", "A {{ pump }}"),
        ("severity: error", "severity: fatal", "unknown variant `fatal`", "fatal"),
        ("severity: error", "severty: error", "unknown field `severty`", "severty"),
        ("severity: error\n", "", "missing field `severity`", "format"),
        ("severity: error", "severity: error\narea: pumps", "unknown area", "pumps"),
        ("severity: error", "severity: error\nversions: {from: 4.15, before: 4.9}", "no version", "versions"),
        ("{{ pump }}", "{{ pomp }}", "no variable or capture `pomp`", "pomp"),
        ("{{ pump }}", "{{ pump", "never closed", "Fix {{ pump."),
        ("{{ pump }}", "`oc get", "backtick", "Fix `oc get."),
        ("{{ pump }}", "{{ }}", "invalid CEL", ""),
        ("\\S+) failed", "\\S+ failed", "invalid regular expression", "("),
        ("the pump (?P<pump>\\S+) failed", "(?P<pump>\\S+)", "no fixed text", "(?P<pump>\\S+)"),
        ("capture: pump", "capture: pomp", "no pattern of this selector has a capture", "pomp"),
        ("{capture: pump,", "{field: object.spec,", "the message must be evidence", "evidence"),
        ("objects: Pod", "objects: Widget", "not a well-known kind", "Widget"),
        ("objects: Pod", "objects: Pod\n    count: 3", "`count` is for `messages`", "3"),
        ("objects: Pod", "objects: Pod\n    window: soon", "not a length of time", "soon"),
        ("objects: Pod", "namespaces: shop", "either `objects` or `messages`", "namespaces: shop"),
        ("{phase: object.status.phase}", "{phase: phase}", "no variable or capture `phase`", "phase"),
        (when, "phase = 'Failed'", "invalid CEL", "="),
        (when, "pump == 'p1'", "no variable or capture `pump`", "pump"),
        (when, "object.status.phaes == 'Failed'", "no case has a field `phaes`", "phaes"),
        (when, "item.ready", "no variable or capture `item`", "item"),
        (when, "cluster.upgrading", "`cluster.upgrading`", "cluster.upgrading"),
        (when, "phase.includes('F')", "no function `includes`", "includes"),
        (when, "phase.matches('(')", "invalid regular expression", "matches"),
        (when, "age(phase, 1)", "call it as age(time)", "age"),
        ("[workload]", "[everything]", "unknown topic", "everything"),
        ("[workload]", "['pool {{ pool }}']", "no variable or capture `pool`", "pool"),
        ("breaks: [workload]", "variants: [{severity: info}]", "needs a `when`", "{severity: info}"),
        ("expect: quiet", "expect: quiet, cite: [x]", "unknown field `cite`", "cite"),
        ("expect: quiet", "expect: error", "a miss", "it is quiet"),
        ("expect: error", "expect: quiet", "a false alarm", "it fires"),
        ("  - {name: it fires", "#", "no case fires", "tests"),
        ("  - {name: it is quiet", "#", "no near miss", "tests"),
    ] {
        let text = VALID.replacen(right, wrong, 1);
        let (message, place) = first_complaint(&text).unwrap_or_else(|| panic!("{wrong} passes"));
        assert!(
            message.contains(says) && place == points_at,
            "{wrong}: {message}, at {place:?}"
        );
    }
}

#[test]
fn damaged_files_are_refused_without_a_panic() {
    let deep = [
        format!("{}1{}", "(".repeat(900), ")".repeat(900)),
        ["1"; 900].join("+"),
        "!".repeat(5000),
    ];
    for expression in deep {
        assert!(
            first_complaint(&VALID.replace("phase == 'Failed'", &format!("'{expression}'")))
                .is_some()
        );
    }
    let head = &VALID[..VALID.find("tests:").expect("cases")];
    for at in 0..head.len() {
        for text in [
            head[..at].to_owned(),
            format!("{}é{}", &head[..at], &head[at + 1..]),
        ] {
            if let Err(complaint) = RuleFile::new("sample.yaml", text).compile(&[]) {
                assert!(!complaint.render().is_empty());
            }
        }
    }
}

#[test]
fn a_mark_cannot_be_below_the_remedys_commands() {
    let remedy = "remedy: Run `oc delete pvc {{ pump }}`.\nrisk: disruptive";
    let text = VALID.replace("remedy: Fix {{ pump }}.", remedy);
    let (message, _) = first_complaint(&text).expect("a complaint");
    assert!(
        message.contains("a command that is destructive"),
        "{message}"
    );
    assert_eq!(
        first_complaint(&text.replace("disruptive", "destructive")),
        None
    );
}
