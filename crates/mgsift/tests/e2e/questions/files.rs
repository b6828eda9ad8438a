use std::io::Write;

use flate2::write::GzEncoder;
use tempfile::TempDir;

use super::{GATHER, ask, flowed, write};
use crate::support::{command, run};

const BINARY: &[u8] = b"\x7fELF\0\0\0\x01\x1b[2J\xff";

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).expect("memory");
    encoder.finish().expect("memory")
}

fn tarball(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        builder
            .append_data(&mut header, path, *bytes)
            .expect("memory");
    }
    gzip(&builder.into_inner().expect("memory"))
}

/// A folder with `case.tgz`.
fn case() -> TempDir {
    let utf16 = Vec::from_iter(
        "\u{feff}password=ZqWide12345\r\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes),
    );
    let archive = tarball(&[
        ("top/version", b"4.16\n"),
        ("top/nodes/a/version", b"1.29\n"),
        ("top/nodes/a/dmesg", b"one"),
        ("top/nodes/b/dmesg", b"two \x1b[2J\r\n"),
        ("top/nodes/b/kubelet.gz", &gzip(b"started\n")),
        (
            "top/nodes/b/info.tgz",
            &tarball(&[("proc/cmdline", b"quiet\n")]),
        ),
        ("top/auth/kubeadmin-password", b"ZqAbc-defgh-ijklm"),
        ("top/wide.txt", &utf16),
        ("top/latin.txt", b"caf\xe9 au lait\n"),
        ("top/core", BINARY),
        ("top/store.p12", BINARY),
        ("top/odd\x1b[2J", b""),
    ]);
    let folder = tempfile::tempdir().expect("a folder");
    write(&folder, "case.tgz", archive);
    folder
}

#[test]
fn ls_lists_through_nested_archives() {
    let folder = case();
    let ls = |line: &str| ask(folder.path().join("case.tgz"), &format!("ls {line}"));
    assert_eq!(
        ls("-1").stdout,
        "auth/\ncore\nlatin.txt\nnodes/\nodd\\x1b[2J\nstore.p12\nversion\nwide.txt\n"
    );
    assert_eq!(
        flowed(&ls("-la nodes/b").stdout),
        "10 B dmesg 6 B 1 file info.tgz!/ 8 B kubelet.gz"
    );
    assert_eq!(ls("-R1 b/info.tgz").stdout, "proc/cmdline\n");
    assert_eq!(
        ls("-1 'nodes/*/dmesg'").stdout,
        "nodes/a/dmesg\nnodes/b/dmesg\n"
    );
    assert_eq!(ls("nodes/c").code, 1);
}

#[test]
fn cat_prints_the_file_that_was_meant() {
    let folder = case();
    let cat = |line: &str| ask(folder.path().join("case.tgz"), &format!("cat {line}"));
    for (line, text) in [
        ("version", "4.16\n"),
        ("a/dmesg", "one"),
        ("b/dmesg", "two \\x1b[2J\r\n"),
        ("kubelet.gz", "started\n"),
        ("info.tgz/proc/cmdline", "quiet\n"),
        ("'/top/nodes/b/info.tgz!/proc/cmdline'", "quiet\n"),
        (
            "'nodes/*/dmesg' --raw",
            "==> nodes/a/dmesg <==\none\n==> nodes/b/dmesg <==\ntwo \x1b[2J\r\n",
        ),
        ("kubeadmin-password", "REDACTED"),
        ("kubeadmin-password --show-secrets", "ZqAbc-defgh-ijklm"),
        ("wide.txt", "password=REDACTED\r\n"),
    ] {
        let run = cat(line);
        assert_eq!(
            (run.code, run.stdout.as_str()),
            (0, text),
            "{line}: {run:?}"
        );
    }
    assert_eq!(cat("a/dmesg -o json").json()["files"][0]["text"], "one");
    for (line, code, words) in [
        ("dmesg", 1, "could be"),
        ("nodes", 1, "is a directory"),
        ("info.tgz", 1, "or an archive"),
        ("nothing", 1, "has no file"),
        ("store.p12", 2, "may hold a credential"),
    ] {
        let run = cat(line);
        assert!(
            run.code == code && run.stdout.is_empty() && run.stderr.contains(words),
            "{run:?}"
        );
    }
}

#[test]
fn a_file_gets_the_exact_bytes() {
    let folder = case();
    for (name, bytes) in [
        ("core", BINARY),
        ("latin.txt", b"caf\xe9 au lait\n"),
        ("b/dmesg", b"two \x1b[2J\r\n"),
    ] {
        let saved = folder.path().join("saved");
        let mut cat = command();
        cat.args(["cat", name, "--from"])
            .arg(folder.path().join("case.tgz"));
        assert!(
            cat.stdout(std::fs::File::create(&saved).unwrap())
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(std::fs::read(saved).unwrap(), bytes);
    }
}

#[test]
fn a_value_that_only_a_secret_gives_away_is_masked_even_from_a_pipe() {
    let file = |path| std::fs::read(crate::support::root().join(GATHER).join(path)).unwrap();
    let [secrets, log] = [
        "namespaces/shop/core/secrets.yaml",
        "namespaces/shop/pods/web-a/web/web/logs/current.log",
    ];
    let piped = run(
        command().args(["cat", "current.log", "--from", "-"]),
        &tarball(&[(secrets, &file(secrets)), (log, &file(log))]),
    );
    for run in [piped, ask(GATHER, "cat current.log")] {
        assert!(
            run.stdout.ends_with("connecting with REDACTED\n"),
            "{run:?}"
        );
    }
}

#[test]
fn a_file_that_is_cut_short_is_printed_and_called_so() {
    let folder = tempfile::tempdir().unwrap();
    let whole = gzip(String::from_iter((0..5000).map(|it| format!("line {it}\n"))).as_bytes());
    write(&folder, "kubelet.gz", &whole[..whole.len() / 2]);
    let run = ask(folder.path(), "cat kubelet.gz");
    assert!(
        run.code == 3
            && run.stdout.starts_with("line 0\n")
            && run.stderr.contains("warning: kubelet.gz"),
        "{}",
        run.stderr
    );
}
