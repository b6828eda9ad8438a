//! Records in pasted text.

use std::ops::ControlFlow;

use mgsift_logs::{DEFAULT_LINE_BYTES, Form, PatternSet, read_lines};

use crate::harness::{Reading, check_line, checked_scan, pattern};

/// One line each, with every record between `‹` and `›`.
const PASTES: &[&str] = &[
    "‹I0305 14:00:00.000001 1 a.go:1] one› ‹E0305 14:00:01.000001 1 a.go:2] two›",
    r"‹Mar 05 14:00:09.840 E pod/a ended: \nwith text›\n‹E0305 14:00:01.000001 1 a.go:2] two\nmore›",
    "‹Mar 05 14:00:09.840 E pod/a one› ‹Mar 05 14:00:10.840 - 3s    W pod/a two›",
    r#"‹The log says:› ‹time="2024-03-05T14:00:00Z" level=info msg="one"› ‹time="2024-03-05T14:00:01Z" level=error msg=two›"#,
    "‹level=info msg=one› ‹level=error msg=two›",
    "‹2024-03-05T14:00:00.123456789Z I0305 14:00:00.1 1 a.go:1] one› ‹2024-03-05T14:00:01.123456789Z two›",
    "‹2024-03-05T14:00:00Z I0305 14:00:00.1 1 a.go:1] one› ‹2024-03-05T14:00:01Z E0305 14:00:01.1 1 a.go:1] two›",
    "‹2024-03-05T14:00:00.123456789Z x509: current time 2024-03-05T14:00:00Z is after 2024-01-01T00:00:00Z›",
    "‹E0305 14:00:00.1 1 a.go:1] not since 2024-03-05 13:00:00 +0000 UTC or Mar 05 13:00:00 today›",
    "‹2024-03-05T14:00:00.123456789Z valid until 2034-03-05T14:00:00.123456789Z or later›",
    "‹E0305 14:00:00.1 1 a.go:1] last tried 2024-03-05 13:00:00 +0000 UTC error: refused›",
    "‹The log says:› ‹2024-03-05T14:00:00.123456789Z one›",
    "‹Mar 05 14:00:00 node-0 kubelet[1]: E0305 14:00:00.1 1 a.go:1] one› ‹Mar 05 14:00:01 node-0 crio[2]: two›",
    r#"‹{"level":"info","ts":1709649739.2,"msg":"one"}› ‹{"level":"warn","ts":1709649740.2,"msg":"two"}›"#,
    "‹2024/03/05 14:00:00 one› ‹2024/03/05 14:00:01 two›",
    "‹2024-03-05 14:00:00.1 I | etcd: one› ‹2024-03-05 14:00:01.1 W | etcd: two›",
    "> >  ‹I0305 14:00:00.1 1 a.go:1] one› > ‹I0305 14:00:01.1 1 a.go:1] two›",
    "\t‹panic: boom›",
];

#[test]
fn each_header_starts_a_record() {
    for marked in PASTES {
        let mut text = marked.replace(['‹', '›'], "");
        let mut ranges = Vec::new();
        read_lines(
            &mut text.as_bytes(),
            DEFAULT_LINE_BYTES,
            Form::Paste,
            |line| {
                check_line(text.as_bytes(), line);
                ranges.push(line.file_range(0..line.text.len()));
                ControlFlow::Continue(())
            },
        );
        for range in ranges.iter().rev() {
            text.insert(range.end as usize, '›');
            text.insert(range.start as usize, '‹');
        }
        assert_eq!(text, *marked);
    }
}

#[test]
fn records_are_matched_and_timed_apart() {
    let file =
        b"see:\nE0305 14:00:00.0 1 a.go:1] lease lost I0305 14:05:00.0 1 a.go:2] lease acquired";
    let patterns = PatternSet::new(
        ["lost.*", "^I.*acquired", "lost.*acquired"]
            .map(pattern)
            .into(),
    );
    let reading = Reading {
        form: Form::Paste,
        line_bytes: DEFAULT_LINE_BYTES,
        chunk: 7,
    };
    let scan = checked_scan(file, &patterns, reading);
    let [lost, acquired] = &scan.tallies[..] else {
        panic!("{:?}", scan.tallies);
    };
    let hit = &lost.hits[0];
    assert_eq!(
        (hit.line.number, &hit.line.text[hit.found.range.clone()]),
        (2, "lost")
    );
    assert!(lost.times.last() < acquired.times.first());
    assert_eq!(
        (scan.first_time, scan.last_time),
        (lost.times.last(), acquired.times.last())
    );
    assert_eq!((scan.lines, scan.tail().len()), (2, 3));
}

#[test]
fn a_folded_message_matches_as_one_line() {
    let long = "the controller gave up on the ledger after many attempts, and it's";
    let joined = [
        "  - message: 'so it''s\n      locked'\n    reason: Locked".into(),
        "    message: \"so it's\\\n      \\ locked\"".into(),
        "> message: so it's  \r\n>   locked\r\n".into(),
        "status: message: so it's       locked   reason: Locked".into(),
        "  message: E0305 14:00:00.0 1 a.go:1] it's\n    locked".into(),
        "> so it's > locked".into(),
        format!("{long}\nlocked"),
    ];
    let apart = [
        "message: |\n  so it's\n  locked".into(),
        "message: so it's\n\n  locked".into(),
        "so it's\nlocked".into(),
        format!("{long}\nlocked    True    False"),
    ];
    let patterns = PatternSet::new(vec![pattern("it's locked")]);
    let reading = Reading {
        form: Form::Paste,
        line_bytes: DEFAULT_LINE_BYTES,
        chunk: 7,
    };
    let cited = |text: &String| {
        let scan = checked_scan(text.as_bytes(), &patterns, reading);
        let hit = &scan.tallies.first()?.hits[0];
        let range = hit.line.file_range(hit.found.range.clone());
        Some(range.start as usize..range.end as usize)
    };
    for text in &joined {
        let span = text.find("it'").zip(text.find("locked"));
        assert_eq!(
            cited(text),
            span.map(|(start, end)| start..end + 6),
            "{text}"
        );
    }
    for text in &apart {
        assert_eq!(cited(text), None, "{text}");
    }
}
