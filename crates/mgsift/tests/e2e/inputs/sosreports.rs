//! A node's sosreport, alone and beside a gather.

use serde_json::json;

use super::gather::*;
use crate::bundle::Cut;
use crate::support::{Run, mgsift};

const TOP: &str = "sosreport-worker-1-2024-05-05-abcdefg/";
const SHUTDOWN: &str = "XFS (sda4): Log I/O Error Detected. Shutting down filesystem";

/// Its journal is in a zone two hours ahead, and its disk failed at 08:58 UTC on the 2nd of May.
fn sosreport(day: &str) -> Gather {
    let journal = format!(
        "May 01 10:00:00 localhost kernel: Linux version 5.14.0\nMay 02 10:58:00 worker-1 kernel: {SHUTDOWN}\n"
    );
    let manifest = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"namespace": "shop", "name": "static"}, "status": {"phase": "Failed"}});
    let files = [
        (
            "sos_commands/host/hostname",
            "worker-1.example.com\n".into(),
        ),
        (
            "sos_commands/date/date_--utc",
            format!("{day} 10:00:00 UTC 2024\n"),
        ),
        (
            "sos_commands/date/date",
            format!("{day} 12:00:01 CEST 2024\n"),
        ),
        ("sos_commands/logs/journalctl_--no-pager", journal.clone()),
        ("sos_commands/logs/journalctl_--no-pager_--boot", journal),
        ("etc/kubernetes/manifests/static.yaml", yaml(&manifest)),
        (
            "etc/kubernetes/broken.yaml",
            "apiVersion: v1\nkind: [".into(),
        ),
    ];
    Gather(
        files
            .map(|(path, text)| (format!("{TOP}{path}"), text.into()))
            .into(),
    )
}

fn beside_the_gather(gather: &Gather, report: &Gather) -> Run {
    let folder = tempfile::tempdir().expect("a folder");
    let inputs = [("gather.tar", gather), ("sos.tar", report)].map(|(name, files)| {
        let path = folder.path().join(name);
        std::fs::write(&path, files.tar()).expect("a file");
        path.into_os_string()
    });
    mgsift(inputs.into_iter().chain(["-ojson".into()]))
}

#[test]
fn alone_it_tells_of_its_node_at_its_own_time() {
    let report = sosreport("Thu May  2");
    for report in [report.clone(), report.renamed(|path| path.replace(TOP, ""))] {
        let run = report.analyze();
        let (json, titles) = (run.json(), titles(&run));
        assert_eq!(
            Vec::from_iter(&titles),
            [r#""active" "warning" "The file system on sda4 fails on worker-1.example.com""#]
        );
        assert_eq!(json["findings"][0]["since"], "2024-05-02T08:58:00Z");
        assert_eq!(json["findings"][0]["evidence"].as_array().unwrap().len(), 1);
        assert!(json["cluster"]["gather"].to_string().contains("sosreport"));
        assert_eq!(problems(&run), Vec::<String>::new());
    }
}

#[test]
fn one_that_is_days_younger_explains_the_gathers_dead_node() {
    let mut report = sosreport("Sun May  5");
    report.0[3]
        .1
        .extend(b"May 05 11:59:00 worker-1 sshd[9]: Accepted publickey\n");
    let json = beside_the_gather(&Gather::faulty(), &report).json();
    let findings = json["findings"].as_array().unwrap();
    assert_eq!(
        findings[0]["title"],
        "The file system on sda4 fails on worker-1"
    );
    let silent = findings.iter().find(|it| it["rule"] == "node-unreachable");
    assert_eq!(silent.unwrap()["explained_by"], findings[0]["id"]);
}

#[test]
fn its_containers_logs_stand_in_for_those_that_the_gather_lacks() {
    let labels = json!({"status": {"labels": {
        "io.kubernetes.container.name": "web", "io.kubernetes.pod.name": "web-0", "io.kubernetes.pod.namespace": "shop"}}});
    let crio = format!("{TOP}sos_commands/crio/containers");
    let reports = [
        sosreport("Thu May  2")
            .with_raw(
                &format!("{crio}/crictl_inspect_0a1b"),
                format!("{labels:#}"),
            )
            .with_raw(&format!("{crio}/logs/crictl_logs_-t_0a1b"), log()),
        sosreport("Thu May  2")
            .with_raw(&format!("{TOP}var/log/pods/shop_web-0_1f/web/9.log"), log()),
    ];
    for report in reports {
        let run = beside_the_gather(&Gather::faulty().without(LOG), &report);
        assert!(says(&run, FATAL), "{:?}", titles(&run));
    }
}

#[test]
fn a_bundle_keeps_the_kernels_words() {
    let folder = tempfile::tempdir().unwrap();
    let dmesg = format!("[ 100.000000] {SHUTDOWN}\n[ 160.000000] eth0: link becomes ready\n");
    let mut report =
        sosreport("Thu May  2").with_raw(&format!("{TOP}sos_commands/kernel/dmesg"), dmesg);
    report.0.retain(|(path, _)| !path.contains("journalctl"));
    report.unpack(folder.path());
    let cut = Cut::of(folder.path(), &[]);
    let run = mgsift([cut.path().as_os_str(), "-ojson".as_ref()]);
    assert_eq!(titles(&run), titles(&report.analyze()));
    assert_eq!(run.json()["findings"][0]["since"], "2024-05-02T09:59:00Z");
}
