//! Replays what the real `oc` answered; `testdata/oc/record.py` records it.

use super::{SHOP, look_up};
use crate::support::root;

struct Recording {
    line: String,
    code: i32,
    stdout: Vec<String>,
}

fn recordings(command: &str) -> Vec<Recording> {
    let answers =
        std::fs::read_to_string(root().join("testdata/oc/answers.txt")).expect("the answers");
    let recording = |block: &str| {
        let mut lines = block.lines();
        let line = lines.next()?.trim_start_matches("auth ").to_owned();
        let code = lines.next()?.strip_prefix("exit ")?.parse().ok()?;
        let stdout = lines.map(String::from).collect();
        Some(Recording { line, code, stdout })
    };
    let blocks = answers.split("$ oc ").skip(1);
    let mut all: Vec<Recording> = blocks.map(|block| recording(block).expect(block)).collect();
    all.retain(|recording| recording.line.starts_with(command));
    assert!(!all.is_empty());
    all
}

/// Compares exit codes, and the `essence` of each output.
fn replay(command: &str, essence: fn(Vec<&str>) -> Vec<&str>) {
    let mismatch = |recording: Recording| {
        let run = look_up(SHOP, &recording.line);
        // The recordings have no trailing blanks, and only a template may print some.
        let is_template = recording.line.contains("template");
        let lines = run.stdout.lines();
        let ours = essence(
            lines
                .map(|it| if is_template { it.trim_end() } else { it })
                .collect(),
        );
        let theirs = essence(recording.stdout.iter().map(String::as_str).collect());
        ((run.code, &ours) != (recording.code, &theirs)).then(|| {
            let (line, ours, theirs) = (&recording.line, ours.join("\n"), theirs.join("\n"));
            format!(
                "$ {line}\noc exits {}:\n{theirs}\nwe exit {}:\n{ours}\n{}",
                recording.code, run.code, run.stderr
            )
        })
    };
    let mismatches: Vec<String> = recordings(command)
        .into_iter()
        .filter_map(mismatch)
        .collect();
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
}

#[test]
fn get_prints_what_oc_prints() {
    replay("get", |lines| lines);
}

#[test]
fn flags_may_come_before_the_verb() {
    replay("-", |lines| lines);
}

#[test]
fn api_resources_prints_what_oc_prints() {
    replay("api-resources", |lines| lines);
}

#[test]
fn events_prints_what_oc_prints_but_indents_further_lines() {
    replay("events", |lines| {
        lines.into_iter().map(str::trim_start).collect()
    });
}

#[test]
fn can_i_answers_as_the_api_server_does() {
    // `oc` may put a reason after a dash, and we put ours on further lines.
    replay("can-i", |lines| {
        lines
            .into_iter()
            .take(1)
            .flat_map(|line| line.split(" - ").take(1))
            .collect()
    });
}
