use super::{Gather, column, lab, stamped};
use crate::support::mgsift;

fn shop() -> Gather {
    let folded = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: notes\n  namespace: shop\ndata:\n  \
        story: 'it began well, but the disk\n    wasn''t there'\n  script: |\n    first\n    the disk again\n";
    Gather::new()
        .file("namespaces/shop/core/configmaps/notes.yaml", folded)
        .log(
            "db",
            "current.log",
            stamped(&[("11:00:00", "fine"), ("11:00:01", "The Disk (sda) is full")]),
        )
        .file(
            "namespaces/other/pods/x/x/x/logs/current.log",
            stamped(&[("11:00:00", "no disk")]),
        )
}

#[test]
fn finds_lines_and_decoded_values_with_their_places() {
    let gather = shop();
    for (arguments, places) in [
        (&["disk wasn't there"][..], "notes.yaml:7"),
        (&["-F", "wasn't"], "notes.yaml:8"),
        (&["disk"], "current.log:1 notes.yaml:7 notes.yaml:11"),
        (&["-i", "the disk", "--logs"], "current.log:2"),
        (&["disk", "--objects"], "notes.yaml:7 notes.yaml:11"),
        (&["disk", "-n", "other"], "current.log:1"),
        (&["-F", "(sda)"], "current.log:2"),
        (&["^The Disk"], "current.log:2"),
        (&["^the disk"], "notes.yaml:11"),
        (&["name: notes"], "notes.yaml:4"),
    ] {
        let run = mgsift([&["grep", "--from", gather.path()], arguments].concat());
        let found: Vec<&str> = run
            .stdout
            .lines()
            .filter_map(|line| line.split(": ").next()?.rsplit('/').next())
            .collect();
        assert_eq!(
            (run.code, found.join(" ").as_str()),
            (0, places),
            "{arguments:?}: {run:?}"
        );
    }
}

#[test]
fn counts_what_the_cap_leaves_out() {
    let run = shop().run("grep disk -m 1 -o json");
    assert_eq!(
        column(&run.json()["matches"], "file"),
        ["namespaces/other/pods/x/x/x/logs/current.log"]
    );
    assert_eq!(run.json()["total"], 3);
    assert!(run.stderr.contains("first 1 of 3"), "{run:?}");
    assert!(
        shop()
            .run("grep disk --count")
            .stdout
            .contains("notes.yaml:2\n")
    );
}

#[test]
fn no_match_is_exit_1_and_says_what_was_searched() {
    let gather = shop();
    for (arguments, code, reason) in [
        (
            "grep absent",
            1,
            "No match in 2 logs. No match in 1 object.",
        ),
        (
            "grep disk -n nowhere",
            1,
            "No logs of namespace nowhere were collected.",
        ),
        ("grep (", 2, "-F"),
    ] {
        let run = gather.run(arguments);
        assert!(run.code == code && run.stderr.contains(reason), "{run:?}");
    }
}

#[test]
fn finds_a_message_that_oc_folded() {
    let phrase = r#"is invalid: spec.selector: Invalid value: {"matchLabels":{"app":"alibaba-cloud-controller-manager"}}: field is immutable"#;
    let run = mgsift([
        "grep",
        "-F",
        phrase,
        "--from",
        &lab("selector-downgrade"),
        "-o",
        "json",
    ]);
    assert_eq!(
        column(&run.json()["matches"], "object"),
        ["ClusterOperator cloud-controller-manager"]
    );
}

#[test]
fn searches_every_text_file_or_names_it() {
    let config = "apiVersion: machineconfiguration.openshift.io/v1\nkind: MachineConfig\nmetadata:\n  name: kubelet\n\
        spec:\n  config:\n    storage:\n      files:\n      - path: /etc/kubelet.conf\n        contents:\n          \
        source: data:,kind%3A%20Config%0AmaxPods%3A%20250%0A\n      - path: /etc/b\n        contents:\n          \
        source: data:text/plain;base64,c2VydmVyIG50cC5leGFtcGxlIGlidXJzdAo=\n";
    let gather = shop()
        .file("machineconfigs.yaml", config)
        .file("nodes/a/dmesg", "Linux version 5.14\n")
        .file(
            "ingress_controllers/a/b/haproxy.config",
            "backend be_secure:a\n",
        )
        .file("plugin/settings.ini", "colour=mauve\n")
        .file("plugin/core.bin", "\0\0absent");
    for (words, shown) in [
        ("maxPods: 250", "/etc/kubelet.conf: maxPods: 250"),
        ("ntp.example", "/etc/b: server ntp.example iburst"),
        ("Linux version", "dmesg:1:"),
        ("be_secure:", "haproxy.config:1:"),
        ("mauve", "settings.ini:1:"),
    ] {
        let run = mgsift(["grep", "-F", words, "--from", gather.path()]);
        assert!(run.stdout.contains(shown), "{words}: {run:?}");
    }
    let run = gather.run("grep absent");
    assert!(run.code == 1 && run.stderr.contains("core.bin"), "{run:?}");
}
