//! Feeds any bytes to the line parsers, and compares the fast scan with the plain one.
//!
//! From `crates/mgsift-logs`: `cargo fuzz run -s none lines -- -dict=fuzz/lines.dict`
#![no_main]

#[path = "../../tests/logs/harness.rs"]
mod harness;

use std::ops::ControlFlow;
use std::sync::LazyLock;

use harness::{Reading, check_line, checked_scan, pattern};
use libfuzzer_sys::fuzz_target;
use mgsift_logs::{
    DEFAULT_LINE_BYTES, Form, PatternSet, looks_like_log, parse_duration, parse_time, read_lines,
};

static PATTERNS: LazyLock<PatternSet> = LazyLock::new(|| {
    let took = pattern(r"took (?<took>\S+)").measuring("took");
    let sources = [
        "connection refused",
        r#"role "(?<role>[^"]*)" not found"#,
        "^panic: (?<first>.)?.*$",
        r"^F\d{4} ",
        r"status 5\d3\b",
        r"done\. (?<next>\S*)",
    ];
    PatternSet::new(sources.map(pattern).into_iter().chain(took).collect())
});

fuzz_target!(|data: &[u8]| {
    let [flags, chunk, file @ ..] = data else {
        return;
    };
    let reading = Reading {
        form: [Form::Log, Form::Paste][usize::from(flags & 1)],
        line_bytes: match flags & 2 {
            0 => DEFAULT_LINE_BYTES,
            _ => usize::from(flags >> 2) * 2,
        },
        chunk: usize::from(*chunk) + 1,
    };
    let mut scan = checked_scan(file, &PATTERNS, reading);
    let text = String::from_utf8_lossy(file);
    if let Some(now) = parse_time(&text).or(parse_time("2025-01-01T00:00:00Z")) {
        scan.anchor(now);
        assert!(scan.first_time <= scan.last_time);
    }
    read_lines(&mut &file[..], reading.line_bytes, reading.form, |line| {
        check_line(file, line);
        ControlFlow::Continue(())
    });
    looks_like_log(file);
    let _ = parse_duration(&text);
});
