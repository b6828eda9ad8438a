//! Exit codes, flags and streams.

use std::fs;
use std::process::Stdio;

use crate::support::{self, corpus, mgsift, run};

const FAULTY: &str = "testdata/lab/selector-downgrade.tar.gz";
const WARNED: &str = "testdata/lab/endpoints-lock.tar.gz";

#[test]
fn unusable_input_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("empty.tar.gz"), "").unwrap();
    std::fs::write(folder.path().join("shopping.txt"), "eggs\nmilk\n").unwrap();
    for (name, cause) in [
        ("missing.tar.gz", "no such file"),
        ("empty.tar.gz", "empty"),
        ("shopping.txt", "no cluster data"),
    ] {
        let refused = mgsift([folder.path().join(name)]);
        assert_eq!((refused.code, refused.stdout.as_str()), (2, ""), "{name}");
        assert!(
            refused.stderr.contains(name) && refused.stderr.contains(cause),
            "{}",
            refused.stderr
        );
    }
}

#[test]
fn standard_input_is_an_input() {
    let archive =
        std::fs::read(support::root().join("testdata/lab/selector-downgrade.tar.gz")).unwrap();
    let report = run(support::command().args(["-", "-o", "json"]), &archive).json();
    assert_eq!(report["cluster"]["version"], "4.11.0");
}

#[test]
fn a_stray_command_gets_advice() {
    for (line, advice) in [
        (
            "x.tar.gz get pods",
            "goes before its inputs: `mgsift get ...`",
        ),
        ("analyse x.tar.gz", "did you mean `mgsift analyze`?"),
        ("gte pods --from x.tar.gz", "did you mean `mgsift get`?"),
        ("rules lsit", "'list'"),
        ("gather", "no such file"),
        ("analyze swep", "no such file"),
        ("x.tar.gz --colour", "unexpected argument '--colour'"),
    ] {
        let refused = mgsift(line.split(' '));
        assert_eq!((refused.code, refused.stdout.as_str()), (2, ""), "{line}");
        assert!(
            refused.stderr.contains(advice),
            "{line}: {}",
            refused.stderr
        );
    }
}

#[test]
fn a_file_may_be_named_much_like_a_command() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(support::root().join(FAULTY), folder.path().join("log")).unwrap();
    assert_eq!(
        run(support::command().current_dir(&folder).arg("log"), b"").code,
        1
    );
}

#[test]
fn only_and_skip_choose_the_checks() {
    let checks = |flags: &str| -> Vec<String> {
        let report = mgsift(
            [FAULTY, "-ojson"]
                .into_iter()
                .chain(flags.split_whitespace()),
        )
        .json();
        let checks = report["checks"].as_array().unwrap().iter();
        checks
            .map(|check| check["rule"].as_str().unwrap().into())
            .collect()
    };
    assert_eq!(
        checks("--only rbac-bootstrap,aggregator-ca"),
        ["aggregator-ca", "rbac-bootstrap"]
    );
    assert_eq!(
        checks("--only rbac-bootstrap --only aggregator-ca --skip aggregator-ca"),
        ["rbac-bootstrap"]
    );
    let mut others = checks("");
    others.retain(|id| id != "aggregator-ca");
    assert_eq!(checks("--skip aggregator-ca"), others);
    for flag in ["--only", "--skip"] {
        let refused = mgsift([FAULTY, flag, "agregator-ca"]);
        assert_eq!(refused.code, 2);
        assert!(refused.stderr.contains("no check has the ID agregator-ca"));
    }
}

#[test]
fn fail_on_sets_the_exit_code() {
    for (input, codes) in [(FAULTY, [1, 1, 0]), (WARNED, [0, 1, 0])] {
        let seen =
            ["error", "warning", "never"].map(|level| mgsift([input, "--fail-on", level]).code);
        assert_eq!(seen, codes, "{input}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for (words, code) in [
        (&[FAULTY][..], 1),
        (&["get", "co", "--from", FAULTY], 0),
        (&["logs", "kube-scheduler-master-0", "--from", WARNED], 0),
        (&["rules", "list"], 0),
        (&["completions", "zsh"], 0),
        (&["--help"], 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = support::command()
            .args(words)
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        let complaints = String::from_utf8_lossy(&ended.stderr);
        assert_eq!(
            (ended.status.code(), &*complaints),
            (Some(code), ""),
            "{words:?}"
        );
    }
}

#[test]
fn a_pipe_gets_no_colour() {
    let piped = run(
        support::command()
            .arg(FAULTY)
            .env("TERM", "xterm")
            .env_remove("NO_COLOR"),
        b"",
    );
    assert!(piped.stdout.contains("ccm-downgrade-selector") && !piped.stdout.contains('\x1b'));
}

#[test]
#[ignore = "needs script from util-linux"]
fn a_terminal_gets_colour_unless_it_is_refused() {
    for (term, no_color, coloured) in [
        ("xterm", "", true),
        ("xterm", "1", false),
        ("dumb", "", false),
    ] {
        let shown = std::process::Command::new("script")
            .args([
                "--quiet",
                "--command",
                &format!("\"$PROGRAM\" {FAULTY}"),
                "/dev/null",
            ])
            .current_dir(support::root())
            .envs([
                ("PROGRAM", env!("CARGO_BIN_EXE_mgsift")),
                ("SHELL", "/bin/sh"),
                ("TERM", term),
                ("NO_COLOR", no_color),
            ])
            .output()
            .unwrap();
        let shown = String::from_utf8_lossy(&shown.stdout);
        // On a busy machine the progress bar may come first.
        let report = shown
            .split_once("ccm-downgrade-selector")
            .expect("a report")
            .1;
        assert_eq!(
            report.contains('\x1b'),
            coloured,
            "TERM={term} NO_COLOR={no_color}"
        );
    }
}

#[test]
fn the_output_file_takes_the_report() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("report.txt");
    fs::write(&file, "an older report").unwrap();
    let written = mgsift([FAULTY, "--output-file", file.to_str().unwrap()]);
    assert_eq!((written.code, written.stdout.as_str()), (1, ""));
    assert_eq!(fs::read_to_string(&file).unwrap(), mgsift([FAULTY]).stdout);
    let refused = mgsift([FAULTY, "--output-file", "no/such/folder"]);
    assert_eq!(refused.code, 2);
    assert!(refused.stderr.contains("cannot write no/such/folder"));
}

#[test]
fn no_output_replaces_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let original = fs::read(support::root().join(FAULTY)).unwrap();
    let input = folder.path().join("in.tgz");
    fs::write(&input, &original).unwrap();
    fs::hard_link(&input, folder.path().join("link.tgz")).unwrap();
    for line in [
        "in.tgz --output-file in.tgz",
        "analyze in.tgz --output-file ./in.tgz",
        "in.tgz --output-file link.tgz",
        "in.tgz --redact-map in.tgz",
        "- --output-file in.tgz",
        "sweep in.tgz --output-file in.tgz",
        "bundle in.tgz --force --to link.tgz",
    ] {
        let mut command = support::command();
        command.current_dir(&folder).args(line.split(' '));
        let refused = command
            .stdin(fs::File::open(&input).unwrap())
            .output()
            .unwrap();
        assert_eq!(refused.status.code(), Some(2), "{line}");
        assert!(
            String::from_utf8_lossy(&refused.stderr).contains("is an input"),
            "{line}"
        );
        assert!(fs::read(&input).unwrap() == original, "{line}");
    }
}

#[test]
#[ignore = "needs MGSIFT_CORPUS"]
fn a_real_gather_has_no_problems() {
    let report = mgsift([corpus("rollout-gcp-4.18.tar.gz"), "-ojson".into()]).json();
    assert_eq!(report["problems"], serde_json::json!([]));
}
