//! Random logs and random patterns, against the plain strategy and the `regex` crate.

use mgsift_logs::{DEFAULT_LINE_BYTES, Form, Pattern, PatternSet};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use regex::bytes::RegexBuilder;

use crate::harness::{Reading, checked_scan};

#[rustfmt::skip]
const TEXT: &[&str] = &[
    "\n", "\n", "\n", "\r\n", " ", " ", ".  ", ". ", "\"", "\\\"", "\\\\\\\"", "\\", "\\n", "> ", "?", "é", "🦀", "\u{1}",
    "\x1b[31m", "\\x1b[0m", "connection", "Connection refused", "refused", "lease", "LOST", "ab", "42", "503", "1.5s",
    "\n2024-03-05T14:00:00.123456789Z ", "\n2024-03-05T14:07:00.1+00:00 stderr P ", "\n2024-03-05T14:09:00.1+00:00 stderr F ",
    "E1231 23:59:00.000001       1 a.go:1] ", "\nF0101 00:01:00.000001 1 a.go:1] ", "\nMar 05 14:00:00 node-0 app[1]: ",
    "time=\"2024-03-05T15:00:00Z\" level=info msg=",
];

#[rustfmt::skip]
const ATOMS: &[&str] = &[
    "connection", "connection refused", "refused", "lease", "(?-i:LOST)", "ab", " ", "\"", r"\. ", r"\?", "é", "503",
    r"\d", r"\d{2}", r"\w+", ".", ".*", r"\S*", "[a-c]", "[^B]", "[0-4]", "(?-i:[a-z])", "(?u:k)", "LEASE", r"\x4B", "[[:upper:]]", "(?i:aB)", "(?:(?-i)lost)",
    "[^\"]+", "^", "$", r"\b", r"F\d{4} ", r"\\",
];

/// Text that cleaning leaves as it is.
#[rustfmt::skip]
const CLEAN_TEXT: &[&str] = &[
    " ", "\"", "?", "connection", "Connection refused", "LEASE", "LOST", "lost", "aB", "K", "42", "503", "593", "F0101 ",
];

pub(crate) fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn source() -> impl Strategy<Value = String> {
    select(ATOMS).prop_map(str::to_owned).prop_recursive(2, 8, 3, |inner| {
        prop_oneof![
            3 => vec(inner.clone(), 2..4).prop_map(|parts| parts.concat()),
            1 => vec(inner.clone(), 2..4).prop_map(|parts| format!("(?:{})", parts.join("|"))),
            1 => (inner, select(&["?", "+", "*", "{2}", "{1,2}"][..])).prop_map(|(part, count)| format!("(?:{part}){count}")),
        ]
    })
}

fn pattern() -> impl Strategy<Value = Pattern> {
    prop_oneof![
        source(),
        (source(), source()).prop_map(|(start, key)| format!("{start}(?<key>{key})"))
    ]
    .prop_map(|source| crate::harness::pattern(&source))
}

fn file() -> impl Strategy<Value = Vec<u8>> {
    (any::<bool>(), vec(select(TEXT), 0..150), 0..5).prop_map(|(cri, parts, encoding)| {
        let text = if cri {
            "2024-03-05T14:00:00.1+00:00 stdout F "
        } else {
            ""
        }
        .to_owned()
            + &parts.concat();
        let marked = format!("\u{feff}{text}");
        match encoding {
            0 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            1 => marked.into_bytes(),
            _ => text
                .bytes()
                .map(|byte| if byte == 1 { 0xe9 } else { byte })
                .collect(),
        }
    })
}

fn reading() -> impl Strategy<Value = Reading> {
    let line_bytes = prop_oneof![1 => 0..120_usize, 3 => Just(DEFAULT_LINE_BYTES)];
    (
        select(&[Form::Log, Form::Paste][..]),
        line_bytes,
        1..400_usize,
    )
        .prop_map(|(form, line_bytes, chunk)| Reading {
            form,
            line_bytes,
            chunk,
        })
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn fast_equals_plain_and_ranges_give_the_bytes(file in file(), patterns in vec(pattern(), 1..4), reading in reading()) {
        checked_scan(&file, &PatternSet::new(patterns), reading);
    }

    #[test]
    fn matching_in_lower_case_changes_no_match(start in source(), key in source(), parts in vec(select(CLEAN_TEXT), 0..30)) {
        let (source, text) = (format!("{start}(?<key>{key})"), parts.concat());
        let regex = RegexBuilder::new(&source).case_insensitive(true).unicode(false).build()?;
        let ranges = |it: regex::bytes::Captures<'_>| (it.get_match().range(), it.name("key").map(|it| it.range()));
        let expected = Vec::from_iter(regex.captures_iter(text.as_bytes()).map(ranges));
        let found = crate::harness::pattern(&source).find_all(&text);
        prop_assert_eq!(Vec::from_iter(found.iter().map(|it| (it.range.clone(), it.capture("key")))), expected);
    }
}

proptest! {
    #![proptest_config(config(40))]

    /// A large block is read only from its last pages, and a small one whole.
    #[test]
    fn a_long_log_has_one_ending_however_it_is_read(runs in vec((0..3_usize, 1..600_usize), 1..12)) {
        let run = |&(shape, lines): &(usize, usize)| match shape {
            0 => "2024-03-05T14:00:00Z the controller has nothing to do\n".repeat(lines),
            1 => "\t/src/example.com/operator/pkg/controller.go:10 +0x1d\n".repeat(lines),
            _ => "a long line ".repeat(lines * 4) + "\n",
        };
        let file: String = runs.iter().map(run).collect();
        let reading = Reading { form: Form::Log, line_bytes: DEFAULT_LINE_BYTES, chunk: 5000 };
        checked_scan(file.as_bytes(), &PatternSet::new(Vec::new()), reading);
    }
}
