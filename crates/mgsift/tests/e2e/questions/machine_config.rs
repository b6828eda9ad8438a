use super::{GATHER, ask, flowed, with};
use crate::support::command;

fn cat(line: &str) -> String {
    ask(GATHER, &format!("machineconfig cat {line}")).stdout
}

#[test]
fn files_and_units_are_decoded() {
    assert_eq!(
        cat("99-worker /etc/chrony.conf"),
        "server ntp.example.com iburst\ndriftfile /var/lib/chrony/drift\n"
    );
    assert_eq!(
        cat("node/worker-0 kubelet.service"),
        "[Service]\nExecStart=/usr/bin/kubelet\n"
    );
    assert_eq!(cat("worker motd"), "Welcome \\x1b[2Jhome\n");
    assert_eq!(cat("worker motd --raw"), "Welcome \x1b[2Jhome\n");
    let binary = command()
        .args(["mc", "cat", "worker", "blob", "--from", GATHER])
        .output();
    assert_eq!(binary.unwrap().stdout, [0, 1, 2, 255, 2]);
    let listing = flowed(&ask(GATHER, "machineconfig ls worker").stdout);
    assert!(
        listing.contains("From 99-worker-chrony 0644 62 /etc/chrony.conf"),
        "{listing}"
    );
}

#[test]
fn credentials_are_masked_in_every_encoding() {
    for name in ["rendered-worker-1", "rendered-worker-2"] {
        let (masked, shown) = (cat(name), cat(&format!("{name} --show-secrets")));
        // The second is the start of the pull secret's `auth`.
        for secret in ["ZqTimeKey", "c2hvcDpacVB1bGxTZWNyZXQ", "ZqProxyPassword"] {
            assert!(
                shown.contains(secret) && !masked.contains(secret),
                "{secret} in {masked}"
            );
        }
        assert!(masked.contains("registry.example.com"));
    }
    // This is the start of the time key in base64.
    for line in ["get machineconfigs -o yaml", "cat machineconfigs.yaml"] {
        assert!(
            ask(GATHER, &format!("{line} --show-secrets"))
                .stdout
                .contains("MSBTSEExIFpx")
        );
        let masked = ask(GATHER, line).stdout;
        assert!(
            masked.contains("chrony.keys")
                && !masked.contains("MSBTSEExIFpx")
                && !masked.contains("c2hvcDpacVB1"),
            "{masked}"
        );
    }
}

#[test]
fn a_diff_shows_that_a_masked_value_changed() {
    let diff = ask(GATHER, "machineconfig diff worker-0").stdout;
    for words in [
        "+kernelArguments: nosmt\n",
        "-config.passwd.users[core].passwordHash: REDACTED\n",
        "# /etc/chrony.conf: from 99-worker-chrony\n",
        "@@ -1,2 +1,2 @@\n-server pool.example.com iburst\n+server ntp.example.com iburst\n",
        "# /etc/chrony.keys: A masked value differs.",
        "# /var/lib/kubelet/config.json: A masked value differs.",
        "# /opt/blob: The contents differ",
    ] {
        assert!(diff.contains(words), "{words} in {diff}");
    }
    // Only its encoding differs.
    assert!(
        !diff.contains("motd") && !diff.contains("c2hvcDpacVB1"),
        "{diff}"
    );
    assert_eq!(
        diff,
        ask(
            GATHER,
            "machineconfig diff rendered-worker-1 rendered-worker-2"
        )
        .stdout
    );
    assert_eq!(diff, ask(GATHER, "machineconfig diff").stdout);
}

#[test]
fn a_diff_misses_no_kind_of_change() {
    for (pointer, value, words) in [
        ("files/0/mode", "493", "+mode: 0755"),
        ("files/0/path", "/etc/other", "+++ /dev/null"),
        (
            "files/0/contents/source",
            "'data:;base64,%'",
            "the new is not valid base64",
        ),
        (
            "files/0/contents/source",
            "https://example.com/chrony",
            "+contents.source: https://example.com/chrony",
        ),
        ("files/0/append", "[{source: 'data:,more%0A'}]", "+more"),
        (
            "links",
            "[{path: /etc/localtime, target: /usr/share/zoneinfo/UTC}]",
            "+target: /usr/share/zoneinfo/UTC",
        ),
        (
            "luks",
            "[{name: root, keyFile: {source: 'data:,ZqDiskKey'}}]",
            "+config.storage.luks[root].keyFile.source: REDACTED",
        ),
    ] {
        let gather = with(&format!(
            "rendered-worker-2: {{/spec/config/storage/{pointer}: {value}}}"
        ));
        let diff = ask(gather.path(), "machineconfig diff worker-0").stdout;
        assert!(diff.contains(words), "{words} in {diff}");
    }
}

#[test]
fn what_is_not_there_is_explained() {
    let gather = with("rendered-worker-1: {/metadata/name: rendered-worker-0}");
    for (line, code, words) in [
        ("diff worker-0", 1, "rendered-worker-1, does not exist"),
        (
            "diff worker",
            0,
            "diff rendered-worker-0 rendered-worker-2` shows its last change",
        ),
        ("diff 99-worker-chrony", 1, "name a second"),
        ("ls rendered", 1, "could be MachineConfig rendered-master-1"),
        ("cat worker /etc/hosts", 1, "writes no /etc/hosts"),
    ] {
        let run = ask(gather.path(), &format!("machineconfig {line}"));
        assert!(
            run.code == code && run.stdout.is_empty() && run.stderr.contains(words),
            "{line}: {run:?}"
        );
    }
}

#[test]
fn what_insights_has_emptied_is_not_called_equal() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["one", "two"] {
        let config = serde_json::json!({"apiVersion": "machineconfiguration.openshift.io/v1", "kind": "MachineConfig",
            "metadata": {"name": name}, "spec": {"config": {"storage": {"files": null}}}});
        super::write(
            &folder,
            &format!("config/machineconfigs/{name}.json"),
            config.to_string(),
        );
    }
    let run = ask(folder.path(), "machineconfig diff one two");
    assert!(
        run.stderr.contains("Insights leaves out") && !run.stderr.contains("the same"),
        "{run:?}"
    );
}
