//! Every layout feeds the same index and the same checks.

use serde_json::{Value, json};

use super::gather::*;
use crate::support::{Run, mgsift};

fn gather_of(run: &Run) -> String {
    run.json()["cluster"]["gather"].to_string()
}

fn files(files: impl IntoIterator<Item = (&'static str, Vec<u8>)>) -> Run {
    Gather(
        files
            .into_iter()
            .map(|(path, content)| (path.into(), content))
            .collect(),
    )
    .analyze()
}

fn compact(value: Value) -> Vec<u8> {
    value.to_string().into()
}

fn stripped(mut object: Value) -> Value {
    object
        .as_object_mut()
        .expect("an object")
        .retain(|key, _| key != "kind" && key != "apiVersion");
    object
}

fn dumped_log() -> String {
    format!(
        "==== START logs for container web of pod shop/web-0 ====\n{}==== END logs for container web of pod shop/web-0 ====\n",
        log()
    )
}

#[test]
fn each_layout_is_named_and_diagnosed() {
    let [crashing, _] = pods();
    let dumped = |kind, items: Vec<Value>| {
        format!(
            "{:#}\n",
            json!({"kind": kind, "apiVersion": "v1", "items": items.into_iter().map(stripped).collect::<Vec<_>>()})
        )
    };
    let (nodes, pod_list) = (
        dumped("NodeList", vec![node()]),
        dumped("PodList", pods().into()),
    );
    let layouts = [
        (
            "must-gather",
            Gather::faulty()
                .with("gather.logs", "2024-05-02T10:00:00Z Wrote inspect data\n")
                .analyze(),
        ),
        ("oc adm inspect", Gather::faulty().analyze()),
        (
            "Insights",
            files([
                ("config/id", b"cluster-a".into()),
                ("config/node/worker-1.json", compact(stripped(node()))),
                ("config/pod/shop/web-0.json", compact(stripped(crashing))),
                ("config/pod/shop/logs/web-0/web_previous.log", log().into()),
            ]),
        ),
        (
            "gather-extra",
            files([
                ("artifacts/nodes.json", compact(list("", [node()]))),
                ("artifacts/pods.json.gz", gzip(&compact(list("", pods())))),
                (
                    "artifacts/pods/shop_web-0_web_previous.log.gz",
                    gzip(format!("F0502 09:59:00.000000 1 main.go:9] {FATAL}\n").as_bytes()),
                ),
            ]),
        ),
        (
            "Sonobuoy",
            files([
                ("resources/cluster/core_v1_nodes.json", nodes.clone().into()),
                (
                    "resources/ns/shop/core_v1_pods.json",
                    pod_list.clone().into(),
                ),
                ("podlogs/shop/web-0/logs/web.txt", log().into()),
            ]),
        ),
        (
            "hypershift dump",
            Gather::faulty()
                .without(LOG)
                .with(
                    "namespaces/shop/core/pods/logs/web-0-web-previous.log",
                    log(),
                )
                .analyze(),
        ),
        (
            "support bundle",
            files([
                ("cluster-resources/nodes.json", nodes.clone().into()),
                ("cluster-resources/pods/shop.json", pod_list.clone().into()),
                (
                    "cluster-resources/pods/logs/shop/web-0/web-previous.log",
                    log().into(),
                ),
            ]),
        ),
        (
            "cluster-info dump",
            files([
                ("dump/nodes.json", nodes.clone().into()),
                ("dump/shop/pods.json", pod_list.clone().into()),
                ("dump/shop/web-0/logs.txt", dumped_log().into()),
            ]),
        ),
        (
            "cluster-info dump",
            analyze(
                format!(
                    "{nodes}{pod_list}{}{}",
                    dumped_log(),
                    dumped("EventList", Vec::new())
                )
                .as_bytes(),
                &[],
            ),
        ),
    ];
    for (name, run) in layouts {
        assert!(
            gather_of(&run).contains(name),
            "{name}: {}",
            gather_of(&run)
        );
        assert!(
            says(&run, "worker-1 has stopped") && says(&run, FATAL),
            "{name}: {:?}",
            titles(&run)
        );
        assert_eq!(problems(&run), Vec::<String>::new(), "{name}");
    }
}

#[test]
fn evidence_in_a_single_stream_dump_has_its_true_offsets() {
    let dump = format!("{:#}\n{}", list("Pod", pods()), dumped_log());
    let report = analyze(dump.as_bytes(), &["--only", "crash-loop"]).json();
    let (evidence, start) = (
        &report["findings"][0]["evidence"][0],
        dump.find(FATAL).unwrap(),
    );
    assert_eq!(
        (&evidence["start"], &evidence["line"]),
        (&json!(start), &json!(dump[..start].lines().count()))
    );
}

#[test]
fn a_bootstrap_bundle_gives_its_lists_and_journals() {
    let panic = "May 02 09:5{}:00 bootstrap bootkube.sh[1]: E0502 09:5{}:00.000000 1 runtime.go:1] Observed a panic: oops\n";
    let container_log: String = (5..10)
        .map(|minute| panic.replace("{}", &minute.to_string()))
        .collect();
    let run = files([
        (
            "log-bundle-1/resources/nodes.json",
            compact(list("", [node()])),
        ),
        (
            "log-bundle-1/resources/events.json",
            compact(list("", [event()])),
        ),
        ("log-bundle-1/resources/pods.json", Vec::new()),
        (
            "log-bundle-1/bootstrap/containers/kube-apiserver-0a1b.log",
            container_log.into(),
        ),
        (
            "log-bundle-1/rendered-assets/openshift/manifests/operator.yaml",
            yaml(&operator("console", "True")).into(),
        ),
    ]);
    assert!(
        gather_of(&run).contains("bootstrap log bundle")
            && gather_of(&run).contains("pods.json failed"),
        "{}",
        gather_of(&run)
    );
    assert!(
        says(&run, "worker-1 has stopped")
            && says(&run, "kube-apiserver-bootstrap")
            && !says(&run, "console"),
        "{:?}",
        titles(&run)
    );
}

#[test]
fn any_folder_of_oc_output_or_a_terminal_session_is_read() {
    let folder = files([
        ("monitoring/n.yml", yaml(&node()).into()),
        ("co", compact(operator("console", "True"))),
    ]);
    let session = format!(
        "It broke today.\n$ oc get node worker-1 -o yaml\n{}$ oc get co\nconsole 4.15.3 True False True 9m\n",
        &yaml(&node())[4..]
    );
    for run in [folder, analyze(session.as_bytes(), &[])] {
        assert!(
            says(&run, "worker-1 has stopped") && says(&run, "console is degraded"),
            "{:?}",
            titles(&run)
        );
    }
}

#[test]
fn an_older_insights_snapshot_changes_nothing() {
    let snapshot = Gather::default()
        .with_raw("config/version.json", compact(version("cluster-a")))
        .with_raw(
            "config/clusteroperator/ingress.json",
            compact(operator("ingress", "True")),
        );
    for place in [
        "insights-data/insights-operator/insights-2024-05-01-100000.tar.gz",
        "insights-2024-05-01-100000.tar.gz",
    ] {
        let run = Gather::faulty().with(place, snapshot.tgz()).analyze();
        assert_eq!(titles(&run), titles(&Gather::faulty().analyze()), "{place}");
    }
}

#[test]
fn a_failed_collection_is_said_to_be() {
    let fallback =
        Gather::faulty().renamed(|path| path.replace("quay-io-image", "inspect.local.2"));
    let run = fallback
        .with_raw(
            "must-gather.local.1/must-gather.logs",
            "[must-gather] OUT 2024-05-02T10:00:00Z gather did not start: timed out\n",
        )
        .analyze();
    assert!(
        gather_of(&run).contains("gather did not start") && gather_of(&run).contains("fallback"),
        "{}",
        gather_of(&run)
    );
}

#[test]
fn different_clusters_are_never_merged() {
    let folder = tempfile::tempdir().unwrap();
    let other = Gather::faulty().with(VERSION, yaml(&version("cluster-b")));
    let both = Gather::default()
        .with_raw("a.tgz", Gather::faulty().tgz())
        .with_raw("b.tgz", other.tgz());
    both.unpack(folder.path());
    for run in [
        mgsift(["a.tgz", "b.tgz"].map(|name| folder.path().join(name))),
        both.analyze(),
    ] {
        assert_eq!((run.code, run.stdout.as_str()), (2, ""));
        assert!(
            ["a.tgz", "b.tgz", "different clusters", "sweep"]
                .iter()
                .all(|word| run.stderr.contains(word)),
            "{}",
            run.stderr
        );
    }
}
