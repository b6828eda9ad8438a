//! Line formats, times and durations.

use mgsift_logs::Level::{self, Error, Fatal, Info, Warning};
use mgsift_logs::{anchor_time, looks_like_log, parse_duration, parse_line, parse_time};

/// A line with `‹` before its payload and `›` before its message, its time, and its level.
/// A time without a year is anchored to the end of 2024.
#[rustfmt::skip]
const LINES: &[(&str, &str, Option<Level>)] = &[
    ("2024-03-05T14:42:19.754403091Z ‹›plain text", "2024-03-05T14:42:19.754403091Z", None),
    ("2024-03-05T14:42:19Z‹›", "2024-03-05T14:42:19Z", None),
    ("2024-03-05T14:42:19.5Z ‹E0101 01:02:03.000004       1 file.go:53] ›text", "2024-03-05T14:42:19.5Z", Some(Error)),
    ("2024-03-05T16:42:19.000000001+02:00 stderr F ‹W0305 14:42:19.000000   12 a.go:1] ›text", "2024-03-05T14:42:19.000000001Z", Some(Warning)),
    ("2024-03-05T14:42:19.1+00:00 stdout P ‹›part", "2024-03-05T14:42:19.1Z", None),
    ("2024-03-05T14:42:19.1+00:00 ‹›could not: do it", "2024-03-05T14:42:19.1Z", None),
    ("‹I0305 14:42:19.754299       1 file.go:53] ›\"text\" key=\"value\"", "2024-03-05T14:42:19.754299Z", Some(Info)),
    ("‹F0229 14:42:19.754299 1 file.go:53] ›text", "2024-02-29T14:42:19.754299Z", Some(Fatal)),
    (r#"‹{"level":"warn","ts":"2024-03-05T14:42:19.123Z","caller":"a.go:1","msg":"›slow"}"#, "2024-03-05T14:42:19.123Z", Some(Warning)),
    (r#"‹{"level":"error","ts":1709649739.25,"msg":"›failed"}"#, "2024-03-05T14:42:19.25Z", Some(Error)),
    (r#"‹{"ts":1709649739250.0,"caller":"a.go:1","msg":"›text"}"#, "2024-03-05T14:42:19.25Z", None),
    (r#"‹{"level":"info","msg":"›text","time":"2024-03-05T15:42:19+0100"}"#, "2024-03-05T14:42:19Z", Some(Info)),
    (r#"‹›{"kind":"Event","apiVersion":"audit.k8s.io/v1","stageTimestamp":"2024-03-05T14:42:19.5Z"}"#, "2024-03-05T14:42:19.5Z", None),
    (r#"‹›{"kind":"Pod","time":"2024-03-05T14:42:19Z","message":"text"}"#, "", None),
    ("‹2024-03-05T14:42:19Z\tERROR\t›controller\ttext\t{}", "2024-03-05T14:42:19Z", Some(Error)),
    ("‹1.70964973925e+09\tinfo\t›text", "2024-03-05T14:42:19.25Z", Some(Info)),
    ("Mar 05 14:42:19.563287 node-0.example.com kubenswrapper[2]: ‹E0305 14:42:19.5    2 a.go:1] ›text", "2024-03-05T14:42:19.563287Z", Some(Error)),
    ("Mar  5 14:42:19 node-0 kernel: ‹›text", "2024-03-05T14:42:19Z", None),
    ("2024-03-05T14:42:19+0000 node-0 systemd[1]: ‹›text", "2024-03-05T14:42:19Z", None),
    ("‹›-- Logs begin at Tue 2024-03-05 09:33:00 UTC. --", "", None),
    (r#"‹time="2024-03-05T09:42:19-05:00" level=fatal msg="›gave up""#, "2024-03-05T14:42:19Z", Some(Fatal)),
    (r#"‹time="2024-03-05 14:42:19.5Z" level=debug msg=›simple"#, "2024-03-05T14:42:19.5Z", Some(Info)),
    ("‹level=error msg=›text", "", Some(Error)),
    (r#"‹ts=2024-03-05T14:42:19.425Z caller=a.go:1 level=warn msg="›text""#, "2024-03-05T14:42:19.425Z", Some(Warning)),
    ("‹Mar 05 14:42:19.840 E ›clusteroperator/dns: changed", "2024-03-05T14:42:19.84Z", Some(Error)),
    ("‹Mar 05 14:42:19.840 - 15s   W ›ns/a pod/b reason/C", "2024-03-05T14:42:19.84Z", Some(Warning)),
    ("‹Mar 05 14:42:19.840 - 999ms I ›node/a text", "2024-03-05T14:42:19.84Z", Some(Info)),
    ("‹2024-03-05 14:42:19.123456 W | ›etcdserver: text", "2024-03-05T14:42:19.123456Z", Some(Warning)),
    ("‹2024-03-05 14:42:19.123456 C | ›etcdmain: text", "2024-03-05T14:42:19.123456Z", Some(Fatal)),
    ("‹2024/03/05 14:42:19 ›Error reading it", "2024-03-05T14:42:19Z", None),
    ("‹2024/03/05 14:42:19 [error] ›text", "2024-03-05T14:42:19Z", Some(Error)),
    ("‹2024-03-05T14:42:19.425Z|00042|timeval|WARN|›text", "2024-03-05T14:42:19.425Z", Some(Warning)),
    ("[must-gather-abcde] OUT 2024-03-05T14:42:19.5Z ‹›text", "2024-03-05T14:42:19.5Z", None),
    ("[must-gather      ] POD 2024-03-05T14:42:19.5Z ‹Error: ›text", "2024-03-05T14:42:19.5Z", Some(Error)),
    ("‹›panic: runtime error", "", Some(Fatal)),
    ("‹›fatal error: concurrent map writes", "", Some(Fatal)),
    ("‹[ERROR] ›plugin/errors: 2", "", Some(Error)),
    ("‹\x1b[31mERRO\x1b[0m[0003] ›text", "", Some(Error)),
    ("‹\x1b[33mW0305 14:42:19.000000 1 a.go:1] ›text", "2024-03-05T14:42:19Z", Some(Warning)),
    ("‹›I1335 14:42:19.754299       1 file.go:53] no such month", "", None),
    ("‹›0001-01-01T00:00:00Z is Go's zero", "", None),
    ("‹›1709649739 is only a number", "", None),
    ("‹›", "", None),
];

pub(crate) fn time(text: &str) -> jiff::Timestamp {
    text.parse().expect("an RFC 3339 time")
}

#[test]
fn lines_are_taken_apart() {
    let now = time("2024-12-30T00:00:00Z");
    for &(marked, expected_time, level) in LINES {
        let line = marked.replace(['‹', '›'], "");
        let format = parse_line(&line);
        let (prefix, payload) = line.split_at(format.payload);
        let (header, message) = payload.split_at(format.message - format.payload);
        assert_eq!(format!("{prefix}‹{header}›{message}"), marked);
        let anchored = format.time.map(|time| anchor_time(time, now).to_string());
        assert_eq!(anchored.unwrap_or_default(), expected_time, "{line}");
        assert_eq!(format.level, level, "{line}");
        let gives_year = format.time.is_some() && (line.contains("2024") || line.contains("709"));
        assert_eq!(format.has_year(), gives_year, "{line}");
    }
}

#[test]
fn a_journal_line_names_its_host_and_process() {
    let line = "Mar 05 14:42:19 node-0 crio[77]: text";
    let format = parse_line(line);
    assert_eq!(format.host.map(|range| &line[range]), Some("node-0"));
    assert_eq!(format.process.map(|range| &line[range]), Some("crio"));
}

#[test]
fn times() {
    for (text, expected) in [
        ("2021-08-03T12:11:56Z", "2021-08-03T12:11:56Z"),
        ("2021-08-03T12:11:56.25-04:30", "2021-08-03T16:41:56.25Z"),
        (
            "2021-08-03 12:11:56.9 +0200 CEST m=+1.6",
            "2021-08-03T10:11:56.9Z",
        ),
        ("2021-08-03 12:11:56 +0300 +03", "2021-08-03T09:11:56Z"),
        (
            "2021-08-03 12:11:56 +0800 ChST m=+0.1",
            "2021-08-03T04:11:56Z",
        ),
        ("2021-08-03 12:11:56 +0000 UTC\r\n", "2021-08-03T12:11:56Z"),
        ("2021-08-03 12:11:56Z", "2021-08-03T12:11:56Z"),
        ("2016-12-31T23:59:60Z", "2016-12-31T23:59:59Z"),
        ("2021-02-30T12:11:56Z", ""),
        ("2021-08-03T12:11:56Z and more", ""),
        ("9999-12-31T23:59:59-23:00", ""),
        ("2021-08-03", ""),
    ] {
        let parsed = parse_time(text).map(|time| time.to_string());
        assert_eq!(parsed.unwrap_or_default(), expected, "{text}");
    }
}

#[test]
fn durations() {
    for (text, expected) in [
        ("1h2m3.5s", Some(3723.5)),
        ("250ms", Some(0.25)),
        ("500µs", Some(0.0005)),
        ("-2m", Some(-120.0)),
        ("0", Some(0.0)),
        ("5", None),
        ("s", None),
        ("3 days", Some(259_200.0)),
        ("1d2h", Some(93_600.0)),
        ("1.5d", Some(129_600.0)),
        (".5h", Some(1800.0)),
        ("1e99d", None),
        ("", None),
    ] {
        let expected = expected.map(jiff::SignedDuration::from_secs_f64);
        assert_eq!(parse_duration(text), expected, "{text}");
    }
}

#[test]
fn logs_are_told_from_other_text() {
    let klog = "I0305 14:42:19.754299       1 file.go:53] text\n";
    let utf16: Vec<u8> = format!("\u{feff}{klog}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert!(looks_like_log(&utf16));
    for (head, expected) in [
        (klog.to_owned(), true),
        (format!("+ exec server\nCopying bundle\n{klog}{klog}"), true),
        (
            "-- Logs begin --\nMar 05 14:42:19 node-0 crio[77]: text".to_owned(),
            true,
        ),
        (
            r#"{"level":"info","ts":1709649739.25,"msg":"text"}"#.to_owned(),
            true,
        ),
        (format!("kind: Pod\nmessage: |\n  {klog}  {klog}"), false),
        (
            r#"{"kind":"Pod","time":"2024-03-05T14:42:19Z"}"#.to_owned(),
            false,
        ),
        ("<html><body>Log in</body></html>".to_owned(), false),
        (String::new(), false),
    ] {
        assert_eq!(looks_like_log(head.as_bytes()), expected, "{head}");
    }
}
