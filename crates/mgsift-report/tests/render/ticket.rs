use mgsift_diagnosis::Severity;
use mgsift_report::Format;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::fixtures::{broken, damaged, finding, report, saturated, shop, symptom_of};
use crate::{HOSTILE, render, render_all};

/// What a Markdown parser sees: the structure, and the text that is not code.
fn parse(text: &str) -> (Vec<String>, String) {
    let markdown = render_all(&saturated(text), Format::Markdown);
    let (mut structure, mut prose, mut is_code) = (Vec::new(), String::new(), false);
    for event in Parser::new_ext(&markdown, Options::all()) {
        match &event {
            Event::Start(Tag::CodeBlock(_)) => is_code = true,
            Event::End(TagEnd::CodeBlock) => is_code = false,
            _ => {}
        }
        match event {
            Event::Text(text) if !is_code => prose.push_str(&text),
            Event::Text(_) | Event::Code(_) => prose.push(' '),
            other => structure.push(format!("{other:?}")),
        }
    }
    (structure, prose)
}

#[test]
fn layout() {
    let unversioned = |text: String| text.replace(env!("CARGO_PKG_VERSION"), "VERSION");
    insta::assert_snapshot!("markdown", unversioned(render(&broken(), Format::Markdown)));
    insta::assert_snapshot!("jira_chain", unversioned(render(&shop(), Format::Jira)));
    insta::assert_snapshot!("jira", unversioned(render_all(&damaged(), Format::Jira)));
}

#[test]
fn hostile_text_stays_text_in_markdown() {
    let (expected, _) = parse("plain");
    for text in HOSTILE {
        let (structure, prose) = parse(text);
        let markdown = || render_all(&saturated(text), Format::Markdown);
        assert!(structure == expected, "{}", markdown());
        for live in ["@", "#", "://", "www.", "GH-12", ":tada:"] {
            assert!(!prose.contains(live), "{live} in {prose}");
        }
    }
}

#[test]
fn hostile_text_stays_text_in_jira() {
    let skeleton = |text: &str| {
        let jira = render_all(&saturated(text), Format::Jira);
        assert!(!jira.to_lowercase().contains("{code"), "{jira}");
        assert_eq!(
            jira.to_lowercase().matches("{noformat").count(),
            4,
            "{jira}"
        );
        let outside: String = jira.split("{noformat}").step_by(2).collect();
        for live in ["://", "mailto:", "(x)", ":D", "@", "<", "\\\\"] {
            assert!(!outside.contains(live), "{live} in {outside}");
        }
        let mut markup = String::new();
        let mut characters = outside
            .replace("&#", "")
            .replace("{{", "")
            .replace("}}", "");
        while let Some(at) = characters.find('\\') {
            characters.replace_range(at..at + 2, "");
        }
        for line in characters.lines() {
            let body = line.trim_start_matches(['*', ' ']);
            markup.extend(
                ["h1.", "h2.", "h3.", "bq.", "-"]
                    .into_iter()
                    .find(|it| body.starts_with(it)),
            );
            markup.extend(line.chars().filter(|c| "*_+^~?!#[]{}|".contains(*c)));
            markup.push('\n');
        }
        markup
    };
    for text in HOSTILE {
        assert_eq!(skeleton(text), skeleton("plain"), "{text}");
    }
}

#[test]
fn a_ticket_fits_its_field_and_says_what_it_left_out() {
    let fault = |id: usize| {
        finding(
            id,
            &format!("rule-{}", id % 50),
            Severity::Error,
            "Pod p",
            "fails",
        )
    };
    let causes = report((1..=1000).map(fault).collect());
    let symptoms = (2..=1001).map(|id| symptom_of(1, "same node", fault(id)));
    let symptoms = report([fault(1)].into_iter().chain(symptoms).collect());
    for format in [Format::Markdown, Format::Jira] {
        let ticket = render(&causes, format);
        let named = ticket.matches("Pod p fails").count() - 1;
        assert!(
            ticket.contains(&format!("Left out: {} findings", 1000 - named)),
            "{ticket}"
        );
        assert!((25_000..=32_000).contains(&ticket.len()));
        assert!(render(&symptoms, format).contains("Left out: 500 symptoms"));
        assert_eq!(
            render(&symptoms, format)
                .matches("and 19 more like it")
                .count(),
            25
        );
        for huge in ["{|\\", "`` ", "\u{1d11e}", "\x1b"] {
            assert!(render_all(&saturated(&huge.repeat(3000)), format).len() <= 32_000);
        }
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn no_mix_of_punctuation_is_markdown(text in r"[-`*_\[\]()<>#!|\\:.~=&a1 \n]{0,10}[a*<.:][-`*_\[\]()<>\\:. ]{0,10}") {
        prop_assert_eq!(parse(&text).0, parse("plain").0);
    }
}
