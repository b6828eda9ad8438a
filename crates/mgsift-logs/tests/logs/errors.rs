//! What a log says about why it fails.
//!
//! A case in `crashes/` has a name, the reason if there is one, perhaps a part of the block's first
//! line and something that it names, and the log. `@N text` stands for N times that text.

use mgsift_logs::Level::{Error, Fatal, Info, Warning};
use mgsift_logs::{DEFAULT_LINE_BYTES, Ending, Form, PatternSet, error_level, omission};

use crate::formats::time;
use crate::harness::{Reading, check_line, checked_scan};

const CASES: [&str; 4] = [
    include_str!("crashes/calm.txt"),
    include_str!("crashes/go.txt"),
    include_str!("crashes/runtimes.txt"),
    include_str!("crashes/servers.txt"),
];

#[derive(Default)]
struct Case {
    name: &'static str,
    why: Option<&'static str>,
    from: &'static str,
    names: &'static str,
    log: String,
}

fn cases() -> Vec<Case> {
    let mut cases: Vec<Case> = Vec::new();
    for line in CASES.iter().flat_map(|file| file.lines()) {
        if let Some(name) = line.strip_prefix("=== ") {
            cases.push(Case {
                name,
                ..Case::default()
            });
            continue;
        }
        let case = cases.last_mut().expect("a name before the first case");
        match line.split_once(' ').unwrap_or_default() {
            ("why:", why) => case.why = Some(why),
            ("from:", from) => case.from = from,
            ("names:", names) => case.names = names,
            (times, text) if times.starts_with('@') => {
                let text = text.replace("\\n", "\n").replace("\\t", "\t") + "\n";
                case.log += &text.repeat(times[1..].parse().expect("a count"));
            }
            _ => case.log += &(line.replace('␛', "\x1b") + "\n"),
        }
    }
    cases
}

fn ending(file: &[u8], form: Form) -> Ending {
    let reading = Reading {
        form,
        line_bytes: DEFAULT_LINE_BYTES,
        chunk: 1000,
    };
    checked_scan(file, &PatternSet::new(Vec::new()), reading).ending
}

fn each_line(log: &str, before: &str, after: &str) -> String {
    let line = |line| format!("{before}{line}{after}");
    log.lines().map(line).collect()
}

#[test]
fn a_crash_has_one_reason_however_its_log_was_saved() {
    let mut wrong = Vec::new();
    for Case {
        name,
        why,
        from,
        names,
        log,
    } in cases()
    {
        let busy =
            "I0305 14:00:00.000000       1 main.go:1] handled one more request\n".repeat(900);
        let utf16 = format!("\u{feff}{}", each_line(&log, "", "\r\n"));
        let files: [(&str, Form, Vec<u8>); 6] = [
            ("bare", Form::Log, log.clone().into()),
            (
                "stamped",
                Form::Log,
                each_line(&log, "2024-03-05T14:00:00.123456789Z ", "\n").into(),
            ),
            (
                "CRI",
                Form::Log,
                each_line(&log, "2024-03-05T14:00:00.1+00:00 stderr F ", "\n").into(),
            ),
            ("after much else", Form::Log, (busy + &log).into()),
            (
                "UTF-16",
                Form::Log,
                utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            ),
            ("pasted", Form::Paste, each_line(&log, " ", "\n").into()),
        ];
        for (variant, form, file) in files {
            let block = ending(&file, form).crash();
            let reason = block.as_ref().map(|block| block.headline.reason.as_str());
            let is_whole = block.as_ref().is_none_or(|block| {
                block.lines[0].text.contains(from) && block.messages.concat().contains(names)
            });
            if reason != why || !is_whole {
                let first = block.as_ref().map(|block| &block.lines[0].text);
                wrong.push(format!("{name}, {variant}: {reason:?} from {first:?}"));
                break;
            }
            if let Some(block) = block {
                assert!(
                    block.quote.text.contains(block.headline.line.text.trim()),
                    "{name}"
                );
                for line in block.lead_up.iter().chain([&block.quote]) {
                    check_line(&file, line);
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_termination_message_is_cited_by_its_own_offsets() {
    let message = "starting\r\nerror: the schema is too new\r\nbye";
    let headline = Ending::of_text(message).crash().unwrap().headline;
    let bytes = headline.line.file_range(headline.range);
    assert_eq!(
        &message[bytes.start as usize..bytes.end as usize],
        "the schema is too new"
    );
}

#[test]
fn an_excerpt_hides_a_dump_but_not_that_the_log_went_on() {
    let reason = |after: &str| {
        let text = format!("panic: no ledger\n{}\n{after}\n", omission(900));
        Some(Ending::of_text(&text).crash()?.headline.reason)
    };
    assert_eq!(
        reason("\t/src/main.go:9 +0x1").as_deref(),
        Some("panic: no ledger")
    );
    assert_eq!(reason("handled one more request"), None);
}

#[test]
fn an_ending_is_bounded_and_moves_with_its_scan() {
    let long_line = format!("{}\n", "word ".repeat(100_000));
    let log = long_line.repeat(9) + "F1231 23:00:00.000000 1 main.go:1] the ledger has no pages\n";
    let reading = Reading {
        form: Form::Log,
        line_bytes: DEFAULT_LINE_BYTES,
        chunk: 5000,
    };
    let mut scan = checked_scan(log.as_bytes(), &PatternSet::new(Vec::new()), reading);
    assert!(scan.ending.bytes() < 64 << 10);
    scan.shift(7, 1);
    scan.anchor(time("2025-01-01T00:00:00Z"));
    let line = scan.ending.crash().unwrap().headline.line;
    check_line(format!("before\n{log}").as_bytes(), &line);
    assert_eq!(line.time, Some(time("2024-12-31T23:00:00Z")));
}

/// A log with a line every ten seconds, and the reason and count of each error that lasts in it.
fn lasting(lines: &[&str]) -> Vec<(String, usize)> {
    let stamped = lines.iter().enumerate().map(|(at, lines)| {
        let stamp = format!("2024-03-05T14:{:02}:{}0.000000000Z ", at / 6, at % 6);
        each_line(lines, &stamp, "\n")
    });
    let errors = ending(stamped.collect::<String>().as_bytes(), Form::Log).lasting_errors();
    errors
        .into_iter()
        .map(|it| (it.newest.reason, it.count))
        .collect()
}

#[test]
fn errors_last_until_the_log_goes_on_without_them() {
    let [first, second] = [
        "dial tcp 10.0.0.1:5432: connection refused",
        "dial tcp 10.0.0.2:5432: connection refused",
    ];
    let (vague, calm) = ("ERROR the sync went badly", "handled one more request");
    assert_eq!(
        lasting(&[vague, first, vague, calm, second, vague, calm]),
        [(second.into(), 2), ("the sync went badly".into(), 3)]
    );
    assert_eq!(lasting(&[first, calm, calm]), []);
    assert_eq!(lasting(&[first, first, "connected to the database"]), []);
    assert_eq!(lasting(&[&[first, first][..], &[calm; 7]].concat()), []);
    let traced = "Traceback (most recent call last):\n  File \"a.py\", line 1, in poll\nOSError: the disk is gone";
    assert_eq!(
        lasting(&[traced, calm, traced]),
        [("OSError: the disk is gone".into(), 2)]
    );
}

#[test]
fn a_line_is_an_error_by_its_level_or_its_words() {
    #[rustfmt::skip]
    let lines = [
        ("E0305 14:00:00.000000 1 a.go:1] anything", Some(Error)),
        ("I0305 14:00:00.000000 1 a.go:1] Failed to sync: timed out", Some(Info)),
        ("I0305 14:00:00.000000 1 a.go:1] will retry on error", None),
        ("14:00:00.123 [main] ERROR com.example.Shop - anything", Some(Error)),
        ("2024-03-05 14:00:00,123 - shop - CRITICAL - anything", Some(Fatal)),
        ("[Tue Mar 05 14:00:00.1 2024] [proxy:error] [pid 9] anything", Some(Error)),
        ("2024-03-05 14:00:00.082 GMT [1] FATAL:  anything", Some(Fatal)),
        (r#"component=db level=error msg="anything""#, Some(Error)),
        (r#"{"level":50,"msg":"anything"}"#, Some(Error)),
        ("could not translate host name \"db\" to address", Some(Warning)),
        ("mkdir: /data: Permission denied", Some(Warning)),
        ("GET http://stock/items returned 503", Some(Warning)),
        (r#"10.0.0.1 - - "GET /cart HTTP/1.1" 502 157"#, Some(Warning)),
        (r#"10.0.0.1 - - "GET /cart HTTP/1.1" 200 503"#, None),
        ("synced, err=<nil>", None),
        ("\tat com.example.Error.fail(Error.java:1) error", None),
        ("unable to retrieve container logs for cri-o://f1b3", None),
        ("Request log error: the server rejected our request for an unknown reason (get pods web)", None),
    ];
    for (line, level) in lines {
        assert_eq!(error_level(line), level, "{line}");
    }
}
