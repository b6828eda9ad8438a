//! A short run starts itself anew with huge pages, which must show in nothing but its speed.

use std::io::Write;
use std::process::{Command, Stdio};

use super::gather::*;
use crate::support;

const PROGRAM: &str = env!("CARGO_BIN_EXE_mgsift");

fn bash(script: &str) -> Command {
    let mut shell = Command::new("bash");
    shell
        .args(["-c", script, PROGRAM])
        .env_remove("GLIBC_TUNABLES");
    shell
}

#[test]
fn huge_pages_are_asked_for_unless_the_user_has_set_limits_or_tunables() {
    let has_few_cores = std::thread::available_parallelism().unwrap().get() <= 16;
    for (setting, is_asked) in [
        ("true", has_few_cores),
        ("export GLIBC_TUNABLES=", false),
        ("ulimit -d 8000000", false),
        ("ulimit -v 8000000", false),
    ] {
        let mut shell = bash(&format!("{setting} && exec \"$0\" /dev/stdin"));
        let piped = shell.stdin(Stdio::piped()).stdout(Stdio::null());
        let mut child = piped.spawn().unwrap();
        // This is more than a pipe holds, so the process that does the work is now reading.
        let log = log().repeat((2 << 20) / log().len());
        child
            .stdin
            .as_ref()
            .unwrap()
            .write_all(log.as_bytes())
            .unwrap();
        let environment = std::fs::read(format!("/proc/{}/environ", child.id())).unwrap();
        let environment = String::from_utf8_lossy(&environment);
        assert_eq!(environment.contains("hugetlb=1"), is_asked, "{setting}");
        assert!(
            matches!(child.wait().unwrap().code(), Some(0 | 1)),
            "{setting}"
        );
    }
}

#[test]
fn every_way_of_starting_gives_the_same_report() {
    let gather = Gather::faulty().tgz();
    let run = |script| support::run(&mut bash(script), &gather);
    let plain = run(r#"GLIBC_TUNABLES= "$0" /dev/fd/7 7<&0"#);
    assert_eq!(plain.code, 1, "{plain:?}");
    for script in [
        r#""$0" /dev/fd/7 7<&0"#,
        r#"ulimit -d 60000 && "$0" /dev/fd/7 --threads 2 7<&0"#,
        r#"$(ldd "$0" | grep -o '/[^ ]*/ld[^ /]*' | tail -1) "$0" /dev/fd/7 7<&0"#,
    ] {
        let run = run(script);
        assert_eq!(
            (run.code, &run.stdout),
            (1, &plain.stdout),
            "{script}: {run:?}"
        );
    }
}
