//! What a server leaves behind, how `shell` treats its command, and who opens sockets.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};

use rustix::process::Signal;
use tempfile::TempDir;

use super::client::{hearing_signals, signal};
use super::{serve, shop};
use crate::support::{command, mgsift, root, run};

const INPUT: &str = "testdata/incidents/endpoints-lock.log";

fn files_in(folder: &Path) -> Vec<walkdir::DirEntry> {
    let entries = walkdir::WalkDir::new(folder)
        .min_depth(1)
        .into_iter()
        .flatten();
    let is_ours = |it: &walkdir::DirEntry| {
        !it.file_type().is_dir() || it.file_name().to_string_lossy().starts_with("mgsift")
    };
    entries.filter(is_ours).collect()
}

#[test]
fn a_signal_ends_the_server_and_leaves_nothing() {
    let gather = shop();
    for stop in [Signal::INT, Signal::TERM, Signal::HUP] {
        let mut server = serve(&gather);
        let modes = files_in(server.folder.path()).into_iter();
        let mut modes = Vec::from_iter(
            modes.map(|it| fs::metadata(it.path()).unwrap().permissions().mode() & 0o777),
        );
        modes.sort();
        assert_eq!(modes, [0o600, 0o700]);
        // As `oc` does, when it changes the project and when it is given no cache.
        let config = fs::read_to_string(server.kubeconfig()).unwrap();
        fs::write(server.kubeconfig(), config.replace("default", "shop")).unwrap();
        let cache = server
            .folder
            .path()
            .join(".kube/cache/discovery")
            .join(server.address.replace(':', "_"));
        fs::create_dir_all(&cache).unwrap();
        fs::write(cache.join("servergroups.json"), "{}").unwrap();
        signal(&server.process, stop);
        assert_eq!(server.process.wait().unwrap().code(), Some(0));
        assert!(files_in(server.folder.path()).is_empty(), "{stop:?}");
    }
}

#[test]
fn a_users_kubeconfig_is_neither_replaced_nor_removed() {
    let mut server = serve(&shop());
    let (file, link) = (server.kubeconfig(), server.folder.path().join("link"));
    fs::write(&file, "production").unwrap();
    std::os::unix::fs::symlink("nowhere", &link).unwrap();
    for taken in [&file, &link] {
        let refused = mgsift(["serve", INPUT, "--kubeconfig", taken.to_str().unwrap()]);
        assert!(
            refused.code == 2 && refused.stderr.contains("is never replaced"),
            "{refused:?}"
        );
    }
    signal(&server.process, Signal::TERM);
    server.process.wait().unwrap();
    assert_eq!(fs::read_to_string(file).unwrap(), "production");
}

#[test]
fn a_shell_passes_on_the_exit_code_and_cleans_up() {
    let folder = TempDir::new().unwrap();
    let has_its_setting = r#"grep -q token "$KUBECONFIG" && test -f "$MGSIFT_FROM" && test $no_proxy = corp,127.0.0.1"#;
    let uses_its_cache = r#"mkdir "$KUBECACHEDIR" && touch "$KUBECACHEDIR/file" && exit 7"#;
    for (words, typed, code) in [
        (&["--", "sh", "-c", has_its_setting][..], "", 0),
        (&["--", "sh", "-c", "kill -9 $$"], "", 137),
        (&["--", "env", "false"], "", 1),
        (&["--", "no-such-program"], "", 127),
        (&[], uses_its_cache, 7),
    ] {
        let mut shell = command();
        shell
            .args(["shell", INPUT])
            .args(words)
            .env("TMPDIR", folder.path());
        shell.envs([("SHELL", "sh"), ("NO_PROXY", "corp"), ("no_proxy", "")]);
        let ended = run(&mut shell, typed.as_bytes());
        assert_eq!(ended.code, code, "{words:?}: {ended:?}");
        assert!(files_in(folder.path()).is_empty());
    }
}

#[test]
fn a_signal_to_the_shell_reaches_its_command() {
    use std::os::unix::process::CommandExt;
    let folder = TempDir::new().unwrap();
    // The trap shows that the server outlasts the signal.
    let script = r#"trap 'test -f "$KUBECONFIG" && exit 9' INT TERM HUP; echo; while :; do sleep 0.05; done"#;
    for stop in [Signal::INT, Signal::TERM, Signal::HUP] {
        let mut shell = hearing_signals();
        shell
            .current_dir(root())
            .args(["shell", INPUT, "--", "sh", "-c", script])
            .env("TMPDIR", folder.path());
        let mut shell = shell
            .process_group(0)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        BufReader::new(shell.stdout.take().unwrap()).lines().next();
        signal(&shell, stop);
        assert_eq!(shell.wait().unwrap().code(), Some(9), "{stop:?}");
        assert!(files_in(folder.path()).is_empty());
    }
}

/// What each command needs beside `MGSIFT_FROM`. `IN` is the input, and `OUT` a file to write.
const ARGUMENTS: [&str; 18] = [
    "adm node-logs master-0",
    "analyze IN",
    "bundle IN --to OUT",
    "can-i list pods --as ana",
    "cat timestamp",
    "completions bash",
    "describe co",
    "diff IN IN",
    "explain rbac-bootstrap",
    "get co",
    "grep error",
    "logs kube-scheduler-master-0",
    "machineconfig ls",
    "mcp IN",
    "rules list",
    "sweep IN",
    "top nodes",
    "why co",
];

#[test]
#[ignore = "needs strace"]
fn no_other_command_opens_a_socket() {
    let folder = TempDir::new().unwrap();
    let [trace, output] = ["trace", "bundle.tar.gz"].map(|name| folder.path().join(name));
    let input = root().join("testdata/lab/selector-downgrade.tar.gz");
    let calls = |line: &str| {
        let mut strace = Command::new("strace");
        strace.args([
            "-f",
            "-qq",
            "--seccomp-bpf",
            "--signal=none",
            "--trace=socket,bind,listen,connect",
            "-o",
        ]);
        strace
            .arg(&trace)
            .arg(env!("CARGO_BIN_EXE_mgsift"))
            .env("MGSIFT_FROM", &input);
        strace.args(line.split(' ').map(|word| match word {
            "IN" => input.as_os_str(),
            "OUT" => output.as_os_str(),
            word => word.as_ref(),
        }));
        let ended = run(&mut strace, b"");
        assert!(
            !ended.stderr.contains("Usage:"),
            "ARGUMENTS lacks {line}: {ended:?}"
        );
        // A thread that the exit cuts short leaves a line without a call.
        let lines = fs::read_to_string(&trace).unwrap();
        String::from_iter((lines.split_inclusive('\n')).filter(|line| !line.contains("???(")))
    };
    let help = mgsift(["--help"]).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let listed = listed.take_while(|line| !line.is_empty());
    let commands =
        Vec::from_iter(listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()));
    assert!(commands.len() > 15, "{commands:?}");
    for name in commands
        .into_iter()
        .filter(|it| !["", "help", "serve", "shell"].contains(it))
    {
        let line = ARGUMENTS
            .into_iter()
            .find(|line| line.split(' ').next() == Some(name));
        assert_eq!(calls(line.unwrap_or(name)), "", "{name}");
    }
    let served = calls("shell IN -- true");
    assert!(
        served.contains(r#"sin_port=htons(0), sin_addr=inet_addr("127.0.0.1")"#),
        "{served}"
    );
    assert_eq!(
        (
            served.matches("socket(").count(),
            served.matches("connect(").count()
        ),
        (1, 0)
    );
}
