//! What holds whatever the format.

use std::io;

use mgsift_diagnosis::{Report, Severity, State};
use mgsift_report::{Format, Options};

use crate::fixtures::{broken, finding, report, saturated, shop, symptom_of, unexplained};
use crate::{HOSTILE, redacted, render, render_all};

const FORMATS: [Format; 6] = [
    Format::Text,
    Format::Json,
    Format::Markdown,
    Format::Jira,
    Format::Junit,
    Format::Html,
];

#[test]
fn no_control_character_gets_out() {
    let is_harmful = |c: char| (c.is_control() && c != '\n') || "\u{202e}\u{2028}".contains(c);
    for text in HOSTILE {
        for format in FORMATS {
            let output = render_all(&saturated(text), format);
            assert!(!output.contains(is_harmful), "{format:?}: {output:?}");
        }
    }
}

#[test]
fn a_closed_pipe_keeps_its_kind() {
    struct Closed;
    impl io::Write for Closed {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::ErrorKind::BrokenPipe.into())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let report = redacted(&Report::default());
    for format in FORMATS {
        let error = mgsift_report::render(&report, format, &Options::default(), &mut Closed);
        assert_eq!(error.unwrap_err().kind(), io::ErrorKind::BrokenPipe);
    }
}

#[test]
fn without_a_collection_time_there_are_no_dates_or_ages() {
    let mut report = broken();
    for finding in &mut report.findings {
        finding.evidence.clear();
    }
    let mut undated = report.clone();
    undated.cluster.collected_at = None;
    let is_dated = |text: String| ["2025", "45m", "so far"].iter().any(|it| text.contains(it));
    for format in FORMATS {
        assert!(is_dated(render_all(&report, format)), "{format:?}");
        assert!(!is_dated(render_all(&undated, format)), "{format:?}");
    }
}

#[test]
fn a_chain_shows_the_objects_that_have_no_finding() {
    for format in FORMATS {
        let output = render(&shop(), format);
        for words in ["has no ready endpoint", "has no backend", "metrics"] {
            assert!(output.contains(words), "{format:?} lacks {words}");
        }
    }
}

#[test]
fn the_end_of_a_trail_is_told_with_what_to_collect() {
    for format in FORMATS {
        let output = render(&unexplained(), format);
        let output = Vec::from_iter(output.split_whitespace()).join(" ");
        let admission = match format {
            Format::Json => "\"trail_end\": {",
            _ => "The cause was not found",
        };
        for words in [admission, "the log of its last run", "oc logs db-0"] {
            assert!(output.contains(words), "{format:?} lacks {words}");
        }
        assert!(!output.contains("Cause: ") && !output.contains("probable cause"));
    }
}

#[test]
fn a_long_title_keeps_its_reason() {
    let fault = |id, severity| {
        let what = format!("fails: {}reason{id}", "while syncing: ".repeat(400));
        let mut finding = finding(id, "rule", severity, "Pod p", &what);
        finding.evidence.clear();
        finding
    };
    let report = report(vec![
        fault(1, Severity::Error),
        symptom_of(1, "", fault(2, Severity::Error)),
        fault(3, Severity::Info),
    ]);
    for format in FORMATS {
        let output = render(&report, format);
        for reason in ["reason1", "reason2", "reason3"] {
            assert!(output.contains(reason), "{format:?} lacks {reason}");
        }
    }
}

#[test]
fn odd_links_hide_no_active_finding() {
    let fault = |id, name| finding(id, name, Severity::Error, name, "fails");
    let mut over = fault(5, "over");
    over.state = State::Recovered;
    let report = report(vec![
        symptom_of(2, "", fault(1, "chicken")),
        symptom_of(1, "", fault(2, "egg")),
        symptom_of(99, "", fault(3, "orphan")),
        symptom_of(5, "", fault(4, "aftermath")),
        over,
    ]);
    for format in FORMATS {
        let output = render(&report, format);
        for name in ["chicken", "egg", "orphan", "aftermath"] {
            assert!(
                output.contains(&format!("{name} fails")),
                "{format:?} lacks {name}"
            );
        }
    }
}
