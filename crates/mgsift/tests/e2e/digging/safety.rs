//! What holds for every one of these commands.

use std::io::Read;
use std::process::Stdio;

use super::{Gather, lab, stamped};
use crate::support::{command, mgsift, root, run};

const PASSWORD: &str = "Tr0ub4dor3xyz";
const KEY_LINE: &str = "Zm9vYmFyK9x7Qw1LmNoPqRsTuVwXyZ0123456789abcdEFGHijklMNOPqrstUVWX";
const SECRET_DATA: &str = "b3BhcXVlLXZhbHVl";

fn hostile() -> Gather {
    let message = format!("login failed with password={PASSWORD} \x1b[2J\u{202e}");
    let padded = format!("{} failed: token={PASSWORD}", "x ".repeat(9000));
    let log = [
        message.as_str(),
        &padded,
        "-----BEGIN RSA PRIVATE KEY-----",
        KEY_LINE,
        KEY_LINE,
        "shortEnd",
        "-----END RSA PRIVATE KEY-----",
    ];
    let event = format!(
        "reason: Failed, message: \"password={PASSWORD} \\e[2J\\u202e\", lastTimestamp: '2024-05-02T11:00:00Z'"
    );
    let pod = format!(
        "spec: {{containers: [{{name: main, env: [{{name: DB_PASSWORD, value: {PASSWORD}}}]}}]}}"
    );
    let pod =
        format!("apiVersion: v1\nkind: Pod\nmetadata: {{name: db, namespace: shop}}\n{pod}\n");
    let secret = format!(
        "apiVersion: v1\nitems:\n- apiVersion: v1\n  data:\n    blob: {SECRET_DATA}\n  kind: Secret\n  metadata:\n    name: s\n    namespace: shop\nkind: SecretList\n"
    );
    Gather::new()
        .log(
            "db",
            "current.log",
            stamped(&log.map(|line| ("11:00:00", line))),
        )
        .list("Event", &[("name: e", &event)])
        .file("namespaces/shop/pods/db/db.yaml", pod)
        .file("namespaces/shop/core/secrets.yaml", secret)
}

#[test]
fn credentials_are_masked_and_control_characters_spelled() {
    let gather = hostile();
    let plain = Gather::new()
        .list("Secret", &[("name: s", "data: {}")])
        .list("Pod", &[("name: db", "spec: {containers: [{name: main}]}")]);
    let from = format!("--from {}", gather.path());
    for (arguments, secret) in [
        (format!("logs db {from}"), PASSWORD),
        (format!("logs db --tail 3 {from}"), KEY_LINE),
        (format!("logs db --tail 2 {from}"), "shortEnd"),
        (format!("grep failed {from}"), PASSWORD),
        (format!("grep Zm9v {from}"), KEY_LINE),
        (format!("grep Tr0ub --objects {from}"), PASSWORD),
        (format!("grep blob {from}"), SECRET_DATA),
        (format!("errors {from}"), PASSWORD),
        (format!("timeline {from}"), PASSWORD),
        (format!("diff {} {}", plain.path(), gather.path()), PASSWORD),
        (
            format!("diff {} {}", gather.path(), plain.path()),
            SECRET_DATA,
        ),
    ] {
        for format in ["text", "json"] {
            let words = || arguments.split(' ').chain(["-o", format]);
            let (masked, shown) = (
                mgsift(words()).stdout,
                mgsift(words().chain(["--show-secrets"])).stdout,
            );
            assert!(
                shown.contains(secret) && !masked.contains(secret) && masked.contains("REDACTED"),
                "{arguments}: {masked}"
            );
            assert!(
                !(masked + &shown).contains(['\x1b', '\u{202e}']),
                "{arguments}"
            );
        }
    }
}

#[test]
fn damage_is_reported_on_standard_error() {
    let whole = std::fs::read(root().join(lab("healthy"))).unwrap();
    let healthy = lab("healthy");
    for arguments in [
        &["logs", "kube-scheduler-master-0", "--from"][..],
        &["grep", "x", "--from"],
        &["errors", "--from"],
        &["timeline", "--from"],
        &["diff", &healthy],
    ] {
        let run = run(
            command().args(arguments).arg("-"),
            &whole[..whole.len() * 3 / 4],
        );
        assert!(
            run.stderr.contains("warning: "),
            "{arguments:?}: {}",
            run.stderr
        );
    }
}

#[test]
fn without_a_temporary_file_an_archive_is_read_twice_and_a_pipe_is_refused() {
    let (gather, nowhere) = (hostile(), root().join("no-such-directory"));
    let mut archive = tar::Builder::new(Vec::new());
    archive.append_dir_all("gather", gather.path()).unwrap();
    let bytes = archive.into_inner().unwrap();
    let logs = |input: &str, directory: &std::path::Path| {
        let words = ["logs", "-l", "!none", "--tail", "2", "--from", input];
        run(command().args(words).env("TMPDIR", directory), &bytes)
    };
    let piped = logs("-", &std::env::temp_dir());
    assert_eq!(piped.stdout.lines().count(), 2, "{piped:?}");
    assert_eq!(logs(gather.path(), &nowhere).stdout, piped.stdout);
    let refused = logs("-", &nowhere);
    assert!(
        refused.code == 2 && refused.stderr.contains("set TMPDIR"),
        "{refused:?}"
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let gather = Gather::new().log(
        "db",
        "current.log",
        stamped(&[("11:00:00", &"word ".repeat(50))]).repeat(2000),
    );
    for arguments in [["logs", "db"], ["grep", "word"]] {
        let mut command = command();
        command
            .args(arguments)
            .args(["--from", gather.path()])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{output:?}"
        );
    }
}
