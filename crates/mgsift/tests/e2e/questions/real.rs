//! The answers on the real archives. Each value was read from the raw files with Python.

use std::collections::BTreeSet;

use mgsift_archive::Input;
use mgsift_index::{Index, LogReader, Needs, Options};
use mgsift_overview::machine_config::{self, Config, Contents};
use mgsift_overview::{certificates, routes, top, upgrade};
use mgsift_redact::Redactor;
use serde_json::{Value, json};

use super::{ask, item};
use crate::support::corpus;

struct Expected {
    /// The checks that are not clear.
    unclear: &'static [&'static str],
    /// All certificates, and the public roots among them.
    certificates: [usize; 2],
    /// The serial number and the end of the routers' certificate.
    wildcard: [&'static str; 2],
    pods: usize,
    /// The first node's pods, and their requests of CPU and memory.
    first_node: Value,
    /// The workers' files and units that have contents, and the size of `kubelet.conf`.
    worker_files: [usize; 2],
}

/// Loads the archive once, and returns the index with the upgrade check.
fn check(archive: &str, expected: &Expected) -> (Index, Value) {
    let files = top::Files::default();
    let index = load(archive, certificates::needs().and(routes::needs()), &files);

    let readiness = json!(upgrade::readiness(&index, None));
    let checks = readiness["checks"].as_array().expect("checks").iter();
    let unclear = checks
        .filter(|it| it["verdict"] != "clear")
        .map(|it| &it["id"]);
    assert_eq!(Vec::from_iter(unclear), expected.unclear);
    assert_eq!(readiness["verdict"], "unproven", "it has no channel");

    let all = certificates::inventory(&index, certificates::Files::default()).certificates;
    let roots = all.iter().filter(|it| it.is_public_root).count();
    assert_eq!([all.len(), roots], expected.certificates);
    let wildcard = all
        .iter()
        .find(|it| it.details.certificate.name.starts_with("*.apps"));
    let wildcard = wildcard.expect("the routers' certificate");
    let end = wildcard.details.certificate.not_after.to_string();
    assert_eq!([&wildcard.details.serial, &end], expected.wildcard);
    assert!(
        wildcard
            .used_by
            .contains("Deployment openshift-ingress/router-default")
    );
    assert!(
        all.iter()
            .all(|it| it.state == certificates::State::Valid || !it.is_relied_on)
    );

    let nodes = json!(top::nodes(&index, files, |_| true));
    let nodes = nodes["nodes"].as_array().expect("nodes");
    let pods: u64 = nodes.iter().filter_map(|it| it["pods"].as_u64()).sum();
    assert_eq!(pods as usize, expected.pods);
    let requests = |resource| &nodes[0]["resources"][resource]["requests"];
    assert_eq!(
        json!([nodes[0]["pods"], requests("cpu"), requests("memory")]),
        expected.first_node
    );

    let routes = routes::routes(&index, |_, _, _| true).routes;
    assert_eq!(routes.len(), 8);
    assert!(
        routes
            .iter()
            .all(|it| it.faults.is_empty() && it.haproxy.len() == 2)
    );

    let pool = machine_config::named(&index, "worker").expect("the pool");
    let rendered = machine_config::current(&index, pool).expect("its configuration");
    let plain = Config::read(&index, rendered, None);
    let masked = Config::read(&index, rendered, Some(&Redactor::default()));
    let files = Vec::from_iter(plain.entries.iter().filter(|it| it.has_contents()));
    let size = plain.find("/etc/kubernetes/kubelet.conf")[0]
        .bytes
        .expect("contents");
    assert_eq!([files.len(), size], expected.worker_files);
    assert!(
        files
            .iter()
            .all(|it| matches!(plain.contents(it), Contents::Text(_)))
    );
    let changed = files
        .iter()
        .filter(|it| plain.contents(it) != masked.contents(it));
    assert_eq!(
        Vec::from_iter(changed.map(|it| &it.path)),
        ["/var/lib/kubelet/config.json"]
    );
    (index, readiness)
}

fn load(archive: &str, needs: Needs, files: &dyn LogReader) -> Index {
    mgsift_index::load_with(
        &[Input::Path(corpus(archive))],
        needs,
        &Options::default(),
        files,
    )
    .expect("an index")
}

#[test]
#[ignore = "needs MGSIFT_CORPUS"]
fn the_answers_on_4_18() {
    const ARCHIVE: &str = "rollout-gcp-4.18.tar.gz";
    let expected = Expected {
        unclear: &["risks", "operators", "budgets"],
        certificates: [281, 148],
        wildcard: ["19589f030bced9bc", "2026-10-24T13:06:26Z"],
        pods: 237,
        first_node: json!([44, 2.339, 7_744_504_320_u64]),
        worker_files: [68, 3929],
    };
    let (index, readiness) = check(ARCHIVE, &expected);
    let budget = &item(&readiness["checks"], "id", "budgets")["concerns"][0];
    assert_eq!(
        budget["details"][0],
        "Healthy pods: 1 of 4, and it wants 1."
    );
    let console = &routes::routes(&index, |_, name, _| name == "console").routes[0];
    let given = BTreeSet::from_iter(console.haproxy[0].servers.iter().map(|it| it.ip.as_str()));
    assert_eq!(given, ["10.128.0.94", "10.129.0.91"].into());
    let listing = ask(
        corpus(ARCHIVE),
        "ls insights-data/insights-operator -o json",
    )
    .json();
    assert_eq!(listing["directories"][0]["entries"][1]["files"], 184);
}

#[test]
#[ignore = "needs MGSIFT_CORPUS"]
fn the_answers_on_4_8() {
    let healthy = Expected {
        unclear: &["risks"],
        certificates: [254, 136],
        wildcard: ["42b4423e1c662787", "2023-08-03T09:24:58Z"],
        pods: 183,
        first_node: json!([13, 0.334, 983_564_288]),
        worker_files: [47, 1076],
    };
    let stuck = Expected {
        unclear: &["risks", "add-ons"],
        certificates: [253, 136],
        wildcard: ["350a0c2106213409", "2023-09-14T09:40:40Z"],
        pods: 188,
        first_node: json!([47, 2.409, 7_337_934_848_u64]),
        worker_files: [56, 1076],
    };
    for (archive, expected, requests) in [
        ("healthy-aws-4.8.tar.xz", healthy, "15 requests"),
        ("stuck-operators-vsphere-4.8.tar.xz", stuck, "16 requests"),
    ] {
        let (_, readiness) = check(archive, &expected);
        let removed = &item(&readiness["checks"], "id", "removed-apis")["concerns"][0];
        let [statement, caller] =
            [&removed["statement"], &removed["details"][0]].map(ToString::to_string);
        assert!(
            statement.contains("1.22 removes ingresses.v1beta1.extensions; only the platform"),
            "{statement}"
        );
        assert!(
            caller.contains("system:kube-controller-manager") && caller.contains(requests),
            "{caller}"
        );
    }
}
