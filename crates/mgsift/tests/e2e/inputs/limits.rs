//! Passing a limit names the flag that raises it.

use super::gather::*;

#[test]
fn a_passed_limit_refuses_the_input() {
    let nested = Gather::default()
        .with_raw(
            "a.tar",
            Gather::default()
                .with_raw("b.tgz", Gather::faulty().tgz())
                .tar(),
        )
        .tgz();
    assert_eq!(analyze(&nested, &[]).code, 1);
    for (flag, value) in [
        ("--max-expanded-bytes", "2KB"),
        ("--max-files", "3"),
        ("--max-nesting", "1"),
        ("--max-retained-bytes", "500"),
    ] {
        let run = analyze(&nested, &[flag, value]);
        assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{flag}");
        assert!(run.stderr.contains(flag), "{}", run.stderr);
    }
}

#[test]
fn a_passed_limit_on_one_file_loses_that_file() {
    let deep = format!(
        "{}spec: {}{}\n",
        yaml(&node()),
        "[".repeat(100_000),
        "]".repeat(100_000)
    );
    let levels =
        (1..30).map(|level| format!("l{level}: &l{level} [*l{0}, *l{0}, *l{0}]\n", level - 1));
    let aliased = format!("{}l0: &l0 x\n{}", yaml(&node()), levels.collect::<String>());
    let cases = [
        (
            "--max-yaml-depth",
            Gather::faulty().with(NODE, deep),
            vec![],
        ),
        (
            "--max-yaml-aliases",
            Gather::faulty().with(NODE, aliased),
            vec![],
        ),
        (
            "--max-line-bytes",
            Gather::faulty().with(LOG, "x".repeat(9000) + "\n" + &log()),
            vec!["--max-line-bytes", "5000"],
        ),
    ];
    for (flag, gather, flags) in cases {
        let run = analyze(&gather.tar(), &flags);
        assert!(
            problems(&run).iter().any(|problem| problem.contains(flag)),
            "{flag}: {:?}",
            problems(&run)
        );
        assert!(says(&run, "console is degraded"), "{flag}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_bomb_is_refused_under_a_memory_cap() {
    let start =
        gzip(b"apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: big\ndata:\n  text: |\n");
    let megabytes = gzip(
        format!("    {}\n", "x".repeat(1019))
            .repeat(8 << 10)
            .as_bytes(),
    );
    let bomb = [start, megabytes.repeat(256)].concat();
    let mut capped = std::process::Command::new("sh");
    capped.args([
        "-c",
        "ulimit -v 1000000 && exec \"$0\" - --threads 2",
        env!("CARGO_BIN_EXE_mgsift"),
    ]);
    let run = crate::support::run(&mut capped, &bomb);
    assert_eq!(run.code, 2, "{run:?}");
    assert!(
        run.stderr.contains("--max-retained-bytes"),
        "{}",
        run.stderr
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_memory_cap_gives_the_same_report_or_a_refusal() {
    let capped = |mebibytes: u32, flags: &str, input: &[u8]| {
        let script = format!(
            "ulimit -c 0 -v {} && exec \"$0\" - {flags}",
            mebibytes << 10
        );
        let mut shell = std::process::Command::new("bash");
        crate::support::run(
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_mgsift")]),
            input,
        )
    };
    let gather = Gather::faulty().tgz();
    let roomy = capped(64 << 10, "", &gather);
    for mebibytes in [256, 384, 512] {
        let run = capped(mebibytes, "", &gather);
        assert_eq!((run.code, &run.stdout), (1, &roomy.stdout), "{run:?}");
    }
    let line = gzip(&vec![b'x'; 8 << 20]).repeat(40);
    let log = [gzip(b"E0101 00:00:00.000000 1 x.go:1] "), line].concat();
    let run = capped(256, "--max-line-bytes 1GB --max-retained-bytes 1GB", &log);
    assert_eq!(run.code, 2, "{run:?}");
    assert!(run.stderr.contains("memory"), "{}", run.stderr);
}
