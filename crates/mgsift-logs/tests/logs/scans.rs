//! What a scan keeps of a log.

use std::io::{self, BufReader, Read};
use std::ops::ControlFlow;

use mgsift_logs::{
    DEFAULT_LINE_BYTES, Density, Form, Level, PatternSet, Scan, ScanOptions, Strategy, Tally,
    read_lines, scan,
};

use crate::formats::time;
use crate::harness::{Reading, check_line, checked_scan, pattern};

const LOG: Reading = Reading {
    form: Form::Log,
    line_bytes: DEFAULT_LINE_BYTES,
    chunk: 61,
};

fn scan_for(source: &str, file: impl AsRef<[u8]>) -> Scan {
    checked_scan(file.as_ref(), &PatternSet::new(vec![pattern(source)]), LOG)
}

fn numbers(tally: &Tally) -> Vec<u64> {
    tally.hits.iter().map(|hit| hit.line.number).collect()
}

fn options(enabled: &[bool]) -> ScanOptions<'_> {
    ScanOptions {
        density: Density::Quick,
        enabled,
        ignored: &[],
        line_bytes: DEFAULT_LINE_BYTES,
        form: Form::Log,
        strategy: Strategy::Fast,
    }
}

#[test]
fn a_line_matches_however_often_and_long_ago_it_was_seen() {
    // Digits would make the lines alike. There are more of them than a scan remembers.
    let word = |number: u32| {
        String::from_iter((0..4).map(|at| char::from(b'a' + (number >> (4 * at) & 15) as u8)))
    };
    let lines = |number: u32| {
        format!(
            "{} is well\nport {number}: connection refused\n",
            word(number)
        )
    };
    let file: String = (0..40_000).chain(0..100).map(lines).collect();
    let count = |source| scan_for(source, &file).tallies[0].count;
    assert_eq!(count(r"port \d*7: connection refused"), 4010);
    assert_eq!(count("baaa is well"), 2);
    assert_eq!(count(r"^(?<first>a)\w+ is well"), 2507);
    assert_eq!(count(r"\w*b is well"), 4096);
}

#[test]
fn a_tally_keeps_the_first_and_last_hits() -> Result<(), Box<dyn std::error::Error>> {
    let line = |n| format!("2024-03-05T14:{n:02}:00Z request took {n}s\n");
    let patterns = PatternSet::new(vec![
        pattern(r"request took (?<took>\S+)").measuring("took")?,
    ]);
    for (lines, expected) in [
        (1, &[1][..]),
        (4, &[1, 2, 3, 4]),
        (6, &[1, 2, 4, 5, 6]),
        (40, &[1, 2, 38, 39, 40]),
    ] {
        let scan = checked_scan(
            (1..=lines).map(line).collect::<String>().as_bytes(),
            &patterns,
            LOG,
        );
        let tally = &scan.tallies[0];
        assert_eq!(
            (scan.lines, tally.count, tally.times.count()),
            (lines, lines, lines)
        );
        assert_eq!(numbers(tally), expected);
        assert_eq!(
            tally.histogram.as_ref().and_then(|took| took.max()),
            Some(lines as f64)
        );
        assert_eq!(
            (scan.first_time, scan.last_time),
            (tally.times.first(), tally.times.last())
        );
        assert_eq!(scan.tail().len() as u64, lines.min(12));
        assert_eq!(scan.tail().last().map(|line| line.number), Some(lines));
    }
    Ok(())
}

#[test]
fn subjects_and_hosts_split_tallies() {
    let scan = scan_for(
        r"role (?<role>\w+) missing",
        "Mar 05 14:00:00 two app[1]: role b missing, role a missing, role b missing\n\
         Mar 05 14:00:01 one app[1]: role b missing\n\
         Mar 05 14:00:02 two app[1]: role b missing\n",
    );
    let tallies: Vec<_> = scan
        .tallies
        .iter()
        .map(|tally| (&*tally.subject[0], tally.host.as_deref(), tally.count))
        .collect();
    assert_eq!(
        tallies,
        [
            ("a", Some("two"), 1),
            ("b", Some("one"), 1),
            ("b", Some("two"), 2)
        ]
    );
}

#[test]
fn subjects_past_the_cap_overflow() {
    let scan = scan_for(
        r"pod (?<pod>\d+)",
        (0..100).map(|n| format!("pod {n}\n")).collect::<String>(),
    );
    assert_eq!(scan.tallies.len(), 33);
    let overflow: Vec<_> = scan.tallies.iter().filter(|tally| tally.overflow).collect();
    assert_eq!((overflow.len(), overflow[0].count), (1, 68));
    assert_eq!(numbers(overflow[0]), [33, 34, 98, 99, 100]);
}

#[test]
fn lines_that_differ_only_in_digits_are_told_apart() {
    let file = "status 503 from 1\nstatus 200 from 2\nstatus 504 from 3\n";
    for (source, expected) in [
        (r"status \d+ from (?<peer>\d)", &["1", "2", "3"][..]),
        (r"status 503 from (?<peer>\d)", &["1"]),
        (r"status [5-9]\d\d from (?<peer>\d)", &["1", "3"]),
        (r"status \d\d[^0] from (?<peer>\d)", &["1", "3"]),
    ] {
        let scan = scan_for(source, file);
        let peers: Vec<_> = scan.tallies.iter().map(|tally| &tally.subject[0]).collect();
        assert_eq!(peers, expected, "{source}");
    }
}

#[test]
fn what_an_earlier_log_taught_hides_no_match() {
    let matched = |patterns: &PatternSet, enabled: &[bool]| {
        let log = &mut &b"the lease is lost: connection refused"[..];
        let tallies = scan(log, patterns, options(enabled)).tallies;
        let found = |it: &Tally| (it.pattern, it.hits[0].found.range.clone());
        Vec::from_iter(tallies.iter().map(found))
    };
    let set = |sources: [&str; 3]| PatternSet::new(sources.map(pattern).into());
    let patterns = set(["lease", "lost", "connection refused"]);
    assert_eq!(matched(&patterns, &[true, false, false]), [(0, 4..9)]);
    assert_eq!(matched(&patterns, &[false, true, false]), [(1, 13..17)]);
    assert_eq!(
        matched(&patterns, &[true, false, true]),
        [(0, 4..9), (2, 19..37)]
    );
    let others = set(["refused", "lease", "the lease is lost"]);
    assert_eq!(
        matched(&others, &[true, false, true]),
        [(0, 30..37), (2, 0..17)]
    );
}

#[test]
fn only_enabled_patterns_run() {
    let patterns = PatternSet::new(
        ["a long literal", "long", r"\w", "literal"]
            .map(pattern)
            .into(),
    );
    let scan = scan(
        &mut &b"a long literal"[..],
        &patterns,
        options(&[false, true, false]),
    );
    assert_eq!(
        scan.tallies
            .iter()
            .map(|tally| tally.pattern)
            .collect::<Vec<_>>(),
        [1]
    );
}

#[test]
fn every_encoding_gives_the_same_lines() {
    let text = "2024-03-05T14:00:00Z naïve 🦀\r\n2024-03-05T14:00:01Z 🦀 lease lost\r\nlast";
    let marked = format!("\u{feff}{text}");
    for file in [
        text.as_bytes().to_vec(),
        marked.as_bytes().to_vec(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        let scan = scan_for("lease lost$", &file);
        assert_eq!(numbers(&scan.tallies[0]), [2]);
        assert!(scan.tail().iter().map(|line| &line.text).eq(text.lines()));
        let mut lines = Vec::new();
        read_lines(&mut &file[..], DEFAULT_LINE_BYTES, Form::Log, |line| {
            check_line(&file, line);
            lines.push(line.clone());
            ControlFlow::Continue(())
        });
        assert_eq!(lines, scan.tail());
    }
}

#[test]
fn invalid_bytes_become_question_marks() {
    let scan = scan_for(r"caf\? lease lost", b"\xe2\x82 caf\xe9 lease lost\n");
    assert_eq!(scan.tallies[0].hits[0].line.text, "?? caf? lease lost");
}

#[test]
fn a_long_line_is_searched_whole_and_kept_in_part() {
    let padding = "é".repeat(500_000);
    let file = format!("E0305 14:00:00.0 1 a.go:1] {padding} lease lost {padding}\n");
    let scan = scan_for("lease lost", &file);
    let line = &scan.tallies[0].hits[0].line;
    assert!(line.text.contains("é lease lost é") && line.text.len() <= 16 << 10);
    assert_eq!(
        (line.level(), line.message().start),
        (Some(Level::Error), 0)
    );
    assert!(file.starts_with(&scan.tail()[0].text) && scan.tail()[0].text.len() <= 16 << 10);
    assert_eq!(scan.overlong_lines, 0);
}

#[test]
fn a_line_over_the_limit_is_cut_and_counted() {
    let patterns = PatternSet::new(vec![pattern("hit")]);
    let scan = checked_scan(
        b"0123456789 hit\n012345 hit\nhit 4567890",
        &patterns,
        Reading {
            line_bytes: 10,
            ..LOG
        },
    );
    assert_eq!((scan.lines, scan.overlong_lines), (3, 2));
    assert_eq!(numbers(&scan.tallies[0]), [2, 3]);
}

#[test]
fn partial_lines_hide_no_match() {
    let scan = scan_for(
        r"lease (?<name>\w+) was lost",
        "2024-03-05T14:00:00.1+00:00 stderr P the lease ab\n\
         2024-03-05T14:00:00.1+00:00 stderr P cd was l\n\
         2024-03-05T14:00:00.1+00:00 stderr F ost\n\
         2024-03-05T14:00:01.1+00:00 stderr P first\n\
         2024-03-05T14:00:01.1+00:00 stderr P then lease z was lost\n",
    );
    let tallies: Vec<_> = scan
        .tallies
        .iter()
        .map(|tally| (&*tally.subject[0], numbers(tally)))
        .collect();
    assert_eq!(tallies, [("abcd", vec![1]), ("z", vec![5])]);
    assert_eq!(scan.tallies[1].hits[0].line.text, "then lease z was lost");
}

#[test]
fn an_unstamped_line_takes_a_recent_time() {
    let trace = "\tframe\n".repeat(300);
    let scan = scan_for(
        "^panic: ",
        format!("2024/03/05 14:00:00 a\n2024/03/05 15:00:00 b\n\npanic: near\n{trace}panic: far\n"),
    );
    let times: Vec<_> = scan.tallies[0]
        .hits
        .iter()
        .map(|hit| hit.line.time)
        .collect();
    assert_eq!(times, [Some(time("2024-03-05T15:00:00Z")), None]);
    assert_eq!(scan.last_time, times[0]);
}

#[test]
fn the_newest_time_need_not_be_last() {
    let part = |hour| format!("2024-03-05T{hour}:00:00Z some text\n").repeat(1000);
    let scan = scan_for("absent", part(10) + &part(12) + &part(11));
    assert_eq!(scan.last_time, Some(time("2024-03-05T12:00:00Z")));
}

#[test]
fn times_without_a_year_are_anchored() {
    for (first, last, now, expected) in [
        ("0305", "0306", "2024-03-06", ["2024-03-05", "2024-03-06"]),
        ("0305", "0306", "2024-03-01", ["2023-03-05", "2023-03-06"]),
        ("1231", "0101", "2025-01-01", ["2024-12-31", "2025-01-01"]),
        ("1231", "0101", "2024-12-31", ["2024-12-31", "2025-01-01"]),
        ("0101", "1231", "2025-01-02", ["2024-12-31", "2025-01-01"]),
        ("1230", "1231", "2025-01-02", ["2024-12-30", "2024-12-31"]),
        ("0228", "0229", "2026-06-01", ["2024-02-28", "2024-02-29"]),
        ("0228", "0301", "2023-06-01", ["2023-02-28", "2023-03-01"]),
    ] {
        let file = format!("I{first} 10:00:00.0 1 a.go:1] hit\nI{last} 10:00:00.0 1 a.go:1] hit\n");
        let mut scan = scan_for("hit", file);
        assert!(!scan.has_year());
        scan.anchor(time(&format!("{now}T12:00:00Z")));
        let expected = expected.map(|day| Some(time(&format!("{day}T10:00:00Z"))));
        let tally = &scan.tallies[0];
        assert!(scan.has_year());
        assert_eq!([scan.first_time, scan.last_time], expected);
        assert_eq!([tally.times.first(), tally.times.last()], expected);
        assert!(
            expected.contains(&tally.hits[0].line.time) && expected.contains(&scan.tail()[0].time)
        );
    }
}

#[test]
fn a_mixed_log_lends_its_own_year() {
    let scan = scan_for(
        "hit",
        "2023/12/30 10:00:00 start\nI0104 10:00:00.0 1 a.go:1] hit\n",
    );
    assert!(scan.has_year());
    assert_eq!(scan.last_time, Some(time("2024-01-04T10:00:00Z")));
    assert_eq!(scan.tallies[0].times.last(), scan.last_time);
}

#[test]
fn a_read_error_keeps_what_was_read() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("cut short"))
        }
    }
    let patterns = PatternSet::new(vec![pattern("hit")]);
    for (text, count) in [("hit", 1), ("a hit\nanother hit, and", 2)] {
        let mut reader = BufReader::new(text.as_bytes().chain(Broken));
        let scan = scan(&mut reader, &patterns, options(&[true]));
        assert_eq!(scan.read_error.as_deref(), Some("cut short"));
        assert_eq!(scan.tallies[0].count, count);
    }
}

#[test]
fn an_empty_log_gives_an_empty_scan() {
    let mut scan = scan_for(".*", "");
    assert_eq!(scan.tail(), []);
    scan.release_tail();
    assert_eq!(scan, Scan::default());
}

#[test]
fn captures_are_cut_with_a_long_line() {
    let padding = "x".repeat(20_000);
    let file = format!("{padding} lease one lost {padding} by two\n");
    let scan = scan_for(
        r"lease (?<name>\w+) lost (?<rest>x+) by (?<holder>\w+)",
        &file,
    );
    let hit = &scan.tallies[0].hits[0];
    let capture = |name| &hit.line.text[hit.found.capture(name).unwrap()];
    assert_eq!((capture("name"), capture("holder")), ("one", ""));
    assert_eq!(Some(capture("rest")), hit.line.text.rsplit(' ').next());
}
