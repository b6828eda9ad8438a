//! A log in any place belongs to the pod that its path names.

use serde_json::json;

use super::gather::*;
use crate::bundle::Cut;
use crate::support::{self, mgsift};

fn with_log_at(path: &str) -> Gather {
    Gather::faulty().without(LOG).with(path, log())
}

#[test]
fn a_path_that_names_a_pod_gives_it_the_log() {
    for path in [
        "plugin/web-0.log",
        "plugin/logs/shop_web-0_web.log",
        "plugin/pod-web-0-previous.log",
        "plugin/web-0/web/current.log",
        "collector/web-0/web-previous.log",
        "namespaces/shop/logs/web-0.txt",
    ] {
        let run = with_log_at(path).analyze();
        assert!(says(&run, FATAL), "{path}: {:?}", titles(&run));
    }
}

#[test]
fn a_log_without_times_is_no_note() {
    let plain = format!("Error: {FATAL}\n");
    let run = Gather::faulty()
        .without(LOG)
        .with("plugin/web-0.log", plain)
        .analyze();
    assert!(says(&run, FATAL), "{:?}", titles(&run));
}

#[test]
fn what_is_only_about_a_pod_is_not_its_log() {
    for path in [
        "plugin/web-0-describe.log",
        "plugin/web-0/nftables.log",
        "plugin/web-01.log",
        "plugin/old-web-0.log",
        "namespaces/bank/logs/web-0.log",
    ] {
        assert!(!says(&with_log_at(path).analyze(), FATAL), "{path}");
    }
}

#[test]
fn only_its_namespace_tells_a_pod_from_its_namesake() {
    let twin = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"namespace": "bank", "name": "web-0"}});
    for (path, is_shops) in [
        ("plugin/shop/web-0.log", true),
        ("plugin/bank/web-0.log", false),
        ("plugin/web-0.log", false),
    ] {
        let twins = yaml(&list("Pod", [twin.clone()]));
        let gather = with_log_at(path).with("namespaces/bank/core/pods.yaml", twins);
        assert_eq!(says(&gather.analyze(), FATAL), is_shops, "{path}");
    }
}

#[test]
fn look_ups_and_bundles_find_it_too() {
    for path in [
        "plugin/web-0-previous.log",
        "namespaces/shop/core/pods/logs/web-0-web-previous.log",
    ] {
        let gather = with_log_at(path);
        let arguments = ["logs", "web-0", "-n", "shop", "-p", "--from", "-"];
        let run = support::run(support::command().args(arguments), &gather.tar());
        assert!(run.stdout.contains(FATAL), "{path}: {run:?}");

        for command in [&["grep", "-F", FATAL, "--logs"][..], &["errors"]] {
            for namespace in ["shop", "bank"] {
                let mut line = support::command();
                line.args(command).args(["-n", namespace, "--from", "-"]);
                let run = support::run(&mut line, &gather.tar());
                let is_found = run.stdout.contains(FATAL);
                assert_eq!(is_found, namespace == "shop", "{path} {command:?}: {run:?}");
            }
        }

        let folder = tempfile::tempdir().unwrap();
        gather.unpack(folder.path());
        let cut = Cut::of(folder.path(), &[]);
        let run = mgsift([cut.path().as_os_str(), "-ojson".as_ref()]);
        assert!(says(&run, FATAL), "{path}: {:?}", titles(&run));
    }
}
