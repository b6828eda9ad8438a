use mgsift_diagnosis::{Evidence, Report, Severity};
use mgsift_report::{Colour, Detail, Format, Options};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::fixtures::{broken, check, cite, damaged, finding, healthy, lacking, report, shop};
use crate::{render, render_all, render_with};

fn citing(evidence: Vec<Evidence>) -> Report {
    let mut finding = finding(1, "rule", Severity::Error, "It", "fails");
    finding.evidence = evidence;
    report(vec![finding])
}

fn at_width(report: &Report, width: usize) -> String {
    render_with(
        report,
        Format::Text,
        &Options {
            width,
            ..Options::default()
        },
    )
}

/// The text that stands above the underlines, found by terminal column.
fn underlined(output: &str) -> String {
    let lines: Vec<_> = output.lines().collect();
    let mut found = String::new();
    for pair in lines.windows(2) {
        let (Some((_, source)), Some((_, marks))) =
            (pair[0].split_once('│'), pair[1].split_once('·'))
        else {
            continue;
        };
        let marks: Vec<_> = marks.chars().collect();
        if !marks.iter().all(|mark| " ─┬".contains(*mark)) {
            continue;
        }
        let mut column = 0;
        for character in source.chars() {
            if marks.get(column).is_some_and(|mark| *mark != ' ') {
                found.push(character);
            }
            column += character.width().unwrap();
        }
    }
    found
}

#[test]
fn layout() {
    insta::assert_snapshot!("broken", render(&broken(), Format::Text));
    insta::assert_snapshot!("chain", render(&shop(), Format::Text));
    insta::assert_snapshot!("healthy", render(&healthy(), Format::Text));
    insta::assert_snapshot!("damaged_all", render_all(&damaged(), Format::Text));
}

#[test]
fn a_healthy_cluster_fits_one_screen() {
    for width in [80, 100, 160] {
        let output = at_width(&healthy(), width);
        assert!(output.lines().count() <= 40, "{output}");
    }
}

#[test]
fn wordy_warnings_give_way_to_the_screen() {
    let mut report = healthy();
    for finding in &mut report.findings {
        finding.remedy = "Do this and that. ".repeat(30);
    }
    let output = render(&report, Format::Text);
    assert!(output.lines().count() <= 40, "{output}");
    assert!(output.contains("pool-paused · ") && output.contains("(tuned-degraded)"));
}

#[test]
fn all_shows_every_finding_link_and_piece_of_evidence() {
    let report = broken();
    let output = render_all(&report, Format::Text);
    let cited: usize = report.findings.iter().map(|it| it.evidence.len()).sum();
    assert_eq!(output.matches("╭─[").count(), cited);
    assert_eq!(output.matches("  cause:").count(), 15);
    assert!(output.contains("operator-degraded on ClusterOperator etcd: the update waits on etcd"));
    assert!(output.contains("recovered, last seen 61m before collection"));
}

#[test]
fn highlights_land_on_their_text() {
    let long = "x".repeat(5000);
    for (source, shown, place) in [
        ("a\tb\t«c\td» e", "c d", ":7:5]"),
        ("日本語 «故障» です", "故障", ":7:5]"),
        ("one\r\ntwo «three»\r\nfour\r\n", "three", ":8:5]"),
        ("«whole line\r\n»next", "whole line", ":7:1]"),
        ("\x1b[31m«\x07bell»", r"\x07bell", ":7:6]"),
        ("key: a «folded\n  message» ends", "foldedmessage", ":7:8]"),
        (&format!("{long} «needle» {long}"), "needle", ":7:5002]"),
    ] {
        let output = render(&citing(vec![cite("f", 7, source, "here")]), Format::Text);
        assert_eq!(underlined(&output), shown, "{output}");
        assert!(output.contains(place), "{output}");
    }
}

#[test]
fn a_huge_highlight_keeps_its_start_and_its_end() {
    let wide = format!("«victim {}cause»", "wrapped: ".repeat(10_000));
    let tall = format!("«victim\n{}cause»", "line\n".repeat(10_000));
    for source in [&wide, &tall] {
        let output = render(&citing(vec![cite("f", 1, source, "why")]), Format::Text);
        assert!(
            output.contains("victim") && output.contains("cause\n"),
            "{output}"
        );
        assert!(output.lines().count() < 25, "{output}");
    }
    let output = render(&citing(vec![cite("f", 1, &tall, "why")]), Format::Text);
    assert!(output.contains("10002 │ ├─▶ cause"), "{output}");
}

#[test]
fn commands_survive_a_narrow_terminal() {
    let output = at_width(&broken(), 1);
    assert!(output.contains("`oc debug node/master-1 -- chroot /host crictl rmi --prune`"));
}

#[test]
fn paths_are_short_but_never_ambiguous() {
    let from = |input: &str, file: &str| Evidence {
        input: input.into(),
        file: file.into(),
        ..cite("", 1, "«x»", "")
    };
    for (evidence, places) in [
        (
            [from("a", "mg/namespaces/x"), from("a", "mg/nodes/y")],
            ["[namespaces/x:", "[nodes/y:"],
        ),
        (
            [from("a", "1/nodes/y"), from("a", "2/nodes/y")],
            ["[1/nodes/y:", "[2/nodes/y:"],
        ),
        (
            [from("a", "mg/nodes/y"), from("d/b.log", "b.log")],
            ["[a: nodes/y:", "[d/b.log:"],
        ),
    ] {
        let output = render(&citing(evidence.into()), Format::Text);
        assert!(
            places.iter().all(|place| output.contains(place)),
            "{output}"
        );
    }
}

#[test]
fn little_data_is_no_clean_bill_of_health() {
    let mut scant = report(Vec::new());
    assert!(!render(&scant, Format::Text).contains("unproven"));
    scant
        .checks
        .extend((0..20).map(|n| check(&format!("r{n}"), lacking("pods", "oc"))));
    for report in [scant, damaged(), Report::default()] {
        assert!(render(&report, Format::Text).contains("Health is unproven"));
    }
}

#[test]
fn a_flood_of_one_rule_is_counted() {
    let fault = |id| finding(id, "pod-crash", Severity::Error, "Pod p", "crashes");
    let output = render(&report((1..=500).map(fault).collect()), Format::Text);
    assert!(output.contains("492 more of pod-crash") && output.contains("500 causes"));
    assert!(output.lines().count() < 50, "{output}");
}

#[test]
fn one_damaged_file_does_not_hide_another() {
    let mut report = damaged();
    report.problems.extend(vec![report.problems[1].clone(); 9]);
    let output = render(&report, Format::Text);
    assert_eq!(output.matches("lost: ").count(), 1);
    assert!(output.contains("note: nodes/worker-0/link") && output.contains("and 9 more"));
    assert_eq!(
        render_all(&report, Format::Text).matches("lost: ").count(),
        10
    );
}

#[test]
fn colour_adds_only_colour() {
    let options = Options {
        colour: Colour::On,
        ..Options::default()
    };
    let coloured = render_with(&broken(), Format::Text, &options);
    let mut parts = coloured.split("\x1b[");
    let mut plain = parts.next().unwrap().to_owned();
    plain.extend(parts.map(|part| part.split_once('m').unwrap().1));
    assert_ne!(coloured, plain);
    assert_eq!(plain, render(&broken(), Format::Text));
}

proptest! {
    #![proptest_config(Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_excerpt_stays_within_the_terminal(
        text in "([a-z ]{0,150}|[ \t\r\n\x1b日é]{0,6}){0,12}",
        (start, length) in (0..600_usize, 0..600_usize),
        label in "([a-z]{1,8} ){0,15}",
        width in 50..140_usize,
        detail in prop_oneof![Just(Detail::Active), Just(Detail::All)],
    ) {
        let mut evidence = cite("f", 998, "«»", &label);
        let start = text.floor_char_boundary(start);
        evidence.excerpt.highlight = start..text.floor_char_boundary(start + length);
        evidence.excerpt.text = text;
        evidence.end_line += evidence.text().matches('\n').count() as u64;
        let options = Options { width, detail, ..Options::default() };
        let output = render_with(&citing(vec![evidence]), Format::Text, &options);
        prop_assert!(output.contains(" 998 │"), "{}", output);
        for line in output.lines().filter(|line| line.contains(['│', '·'])) {
            prop_assert!(line.width() <= width, "{}", output);
        }
    }
}
