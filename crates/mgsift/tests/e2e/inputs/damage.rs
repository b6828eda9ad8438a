//! Everything readable is analysed, all damage is named, and what holds nothing is refused.

use serde_json::json;

use super::gather::*;
use crate::support::{command, run};

#[test]
fn a_damaged_file_loses_only_itself() {
    let gather = Gather::faulty;
    let operators = yaml(&list(
        "ClusterOperator",
        [operator("console", "True"), operator("dns", "False")],
    ));
    let cut_at = |text: &str, words: &str| text[..text.rfind(words).unwrap()].to_owned();
    let tgz = gather()
        .with(
            "zzz/last.log",
            (0..9000)
                .map(|line| format!("{line}\n"))
                .collect::<String>(),
        )
        .tgz();
    let mut bad_checksum = tgz.clone();
    bad_checksum[tgz.len() - 6] ^= 1;
    let zip = gather().zip();
    let directory = zip
        .windows(4)
        .position(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    let cases = [
        ("cut download", tgz[..tgz.len() - 2000].to_vec(), "cut"),
        ("bad checksum", bad_checksum, "checksum"),
        (
            "zip without its directory",
            zip[..directory].to_vec(),
            "cut",
        ),
        (
            "list cut between lines",
            gather()
                .with(OPERATORS, cut_at(&operators, "  status:"))
                .tar(),
            OPERATORS,
        ),
        (
            "list cut in a word",
            gather()
                .with(OPERATORS, cut_at(&operators, "gin list"))
                .tar(),
            OPERATORS,
        ),
        (
            "cut inside a string",
            gather()
                .with(NODE, yaml(&node()) + "spec:\n  note: 'unfini")
                .tar(),
            NODE,
        ),
        (
            "cut inside a plain word",
            gather()
                .with(NODE, cut_at(&yaml(&node()), "ing node status"))
                .tar(),
            NODE,
        ),
        (
            "error text",
            gather()
                .with(
                    NODE,
                    yaml(&node()) + "error: You must be logged in to the server (Unauthorized)\n",
                )
                .tar(),
            NODE,
        ),
        (
            "a Latin-1 byte",
            gather()
                .with(
                    NODE,
                    [yaml(&node()).as_bytes(), b"spec:\n  owner: Ren\xe9\n"].concat(),
                )
                .tar(),
            NODE,
        ),
        (
            "zero bytes",
            gather()
                .with("cluster-scoped-resources/core/nodes/worker-2.yaml", "")
                .tar(),
            "worker-2.yaml",
        ),
    ];
    for (name, bytes, named) in cases {
        let run = analyze(&bytes, &["--fail-on", "never"]);
        assert_eq!(run.code, 3, "{name}: {run:?}");
        assert!(
            problems(&run).iter().any(|problem| problem.contains(named)),
            "{name}: {:?}",
            problems(&run)
        );
        assert!(
            ["console is degraded", "worker-1 has stopped", FATAL]
                .iter()
                .all(|fault| says(&run, fault)),
            "{name}: {:?}",
            titles(&run)
        );
    }
}

#[test]
fn the_text_report_names_a_loss() {
    let run = run(command().arg("-"), &Gather::faulty().with(NODE, "").tar());
    assert!(
        run.stdout
            .contains("nodes/worker-1.yaml: the file is empty"),
        "{}",
        run.stdout
    );
}

#[test]
fn absence_is_proved_from_a_whole_list_only() {
    let config_map = |name| json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"namespace": "kube-system", "name": name}});
    let whole = yaml(&list(
        "ConfigMap",
        ["bootstrap", "cluster-config-v1"].map(config_map),
    ));
    let is_missing = |text: &str| {
        let gather = Gather::faulty().with("namespaces/kube-system/core/configmaps.yaml", text);
        !titles(&analyze(&gather.tar(), &["--only", "aggregator-ca"])).is_empty()
    };
    assert!(is_missing(&whole));
    assert!(!is_missing(
        whole.strip_suffix("kind: ConfigMapList\n").unwrap()
    ));
}

#[test]
fn what_holds_no_cluster_data_is_refused() {
    let sosreport = Gather::default()
        .with_raw("sosreport-a/sos_commands/kernel/uname", "Linux\n")
        .with_raw("sosreport-a/etc/hostname", "a\n");
    let mut encrypted = Gather::default().with(NODE, yaml(&node())).zip();
    // The first bit of a member's flags.
    encrypted[6] |= 1;
    let cases = [
        (Vec::new(), "empty"),
        (
            Gather::default()
                .with("timestamp", "2024-05-02 10:00:00 +0000 UTC\n")
                .tgz(),
            "before it collected",
        ),
        (
            b"<!DOCTYPE html>\n<html><title>Log in</title></html>".to_vec(),
            "HTML",
        ),
        (sosreport.tgz(), "sosreport"),
        (encrypted, "encrypted"),
        (b"7z\xbc\xaf\x27\x1c\0\x04rest".to_vec(), "7z"),
        (b"Rar!\x1a\x07\x01\0rest".to_vec(), "rar"),
    ];
    for (bytes, cause) in cases {
        let run = analyze(&bytes, &[]);
        assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{cause}");
        assert!(
            run.stderr.to_lowercase().contains(&cause.to_lowercase()),
            "{cause}: {}",
            run.stderr
        );
    }
}
