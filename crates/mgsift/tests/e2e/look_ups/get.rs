//! What the recorded answers cannot show: OpenShift's kinds, absence, damage and bad usage.

use super::{SHOP, look_up, look_up_in, squeezed};
use crate::support::{corpus, mgsift};

const OPENSHIFT: &str = "testdata/oc/openshift.yaml";
const LAB: &str = "testdata/lab/healthy.tar.gz";

#[test]
fn openshift_kinds_need_no_crd() {
    let cases: [(&str, &[&str]); 7] = [
        (
            "co",
            &[
                "NAME VERSION AVAILABLE PROGRESSING DEGRADED SINCE MESSAGE",
                "console 4.18.2 False True True 5m No replica is ready...",
                "dns 4.18.2 True False False 120m",
                "etcd 4.18.1 True True True 120m 2 of 3 members are available",
            ],
        ),
        (
            "clusterversion",
            &[
                "NAME VERSION AVAILABLE PROGRESSING SINCE STATUS",
                "version 4.18.1 True True 30m Working towards 4.18.2",
            ],
        ),
        (
            "mcp",
            &[
                "NAME CONFIG UPDATED UPDATING DEGRADED MACHINECOUNT READYMACHINECOUNT UPDATEDMACHINECOUNT DEGRADEDMACHINECOUNT AGE",
                "worker rendered-worker-1 False True False 3 2 1 0 2d",
            ],
        ),
        (
            "machines -n openshift-machine-api -o wide",
            &[
                "NAME PHASE TYPE REGION ZONE AGE NODE PROVIDERID STATE",
                "worker-a Running m6i.xlarge eu-west-1 eu-west-1a 2d worker-0 aws:///eu-west-1a/i-1 running",
            ],
        ),
        (
            "routes -n shop",
            &[
                "NAME HOST/PORT PATH SERVICES PORT TERMINATION WILDCARD",
                "canary web.example.com ... 1 more /new web(75%),next(25%) <all> None",
                "clash HostAlreadyClaimed web <all> None",
                "web web.example.com web https edge/Redirect None",
            ],
        ),
        (
            "olm -n shop",
            &[
                "NAME DISPLAY TYPE PUBLISHER AGE",
                "catalogsource.operators.coreos.com/local Local grpc Retail 2d",
                "",
                "NAME DISPLAY VERSION REPLACES PHASE",
                "clusterserviceversion.operators.coreos.com/till.v2.0.0 Till 2.0.0 till.v1.0.0 Pending",
                "",
                "NAME CSV APPROVAL APPROVED",
                "installplan.operators.coreos.com/install-a till.v2.0.0 Manual false",
                "",
                "NAME PACKAGE SOURCE CHANNEL",
                "subscription.operators.coreos.com/till till local stable",
            ],
        ),
        ("network.operator", &["NAME AGE", "cluster 2d"]),
    ];
    for (arguments, expected) in cases {
        let run = look_up(OPENSHIFT, &format!("get {arguments}"));
        assert_eq!(squeezed(&run.stdout), expected, "{}", run.stderr);
    }
}

#[test]
fn an_empty_answer_tells_absent_from_not_collected() {
    for (input, line, code, said) in [
        (
            SHOP,
            "get pods",
            0,
            "There are no pods in namespace default: cluster/namespaces/default/core/pods.yaml is a complete list.\nThe input has pods in shop; use -n or -A.",
        ),
        (
            SHOP,
            "get pods -n kube-node-lease",
            0,
            "were not collected. `oc adm inspect pods -n kube-node-lease` collects them.",
        ),
        (SHOP, "get pods -n shpo", 0, "that namespace does not exist"),
        (
            SHOP,
            "get mcp",
            0,
            "not collected. `oc adm inspect machineconfigpools.machineconfiguration.openshift.io` collects",
        ),
        (
            SHOP,
            "get deploy,routes -n shop",
            0,
            "routes.route.openshift.io in namespace shop were not collected",
        ),
        (
            SHOP,
            "get pod web-1",
            1,
            "pods \"web-1\" does not exist in namespace default",
        ),
        (SHOP, "get all none -n shop", 1, "\"none\" does not exist"),
        (
            SHOP,
            "get roles,svc -n kube-system",
            0,
            "services in namespace kube-system were not collected",
        ),
        (SHOP, "get pod web-1", 1, "The input has that name in shop"),
        (
            SHOP,
            "get pods -n shop -l app=none",
            0,
            "No pods in namespace shop match, of 24 collected.\n",
        ),
        (
            SHOP,
            "get pods -n shop --field-selector status.faze=Running",
            0,
            "None has the field status.faze.",
        ),
        (
            SHOP,
            "get pods -n shop --sort-by .faze",
            0,
            "No object has the field to sort by.",
        ),
        (
            SHOP,
            "events -n kube-system",
            0,
            "There are no events in namespace kube-system",
        ),
        (
            SHOP,
            "events -n shop --for pod/web-1",
            0,
            "No events in namespace shop match, of 3 collected.",
        ),
        (
            LAB,
            "get node 'a b'",
            1,
            "was not collected, so it may exist. `oc adm inspect 'nodes/a b'` collects it.",
        ),
        (
            LAB,
            "get clusterrole missing",
            1,
            "does not exist: every object of that type was collected",
        ),
        (LAB, "get ns", 0, "may hold only some of the namespaces"),
    ] {
        let run = look_up(input, line);
        assert!(
            run.code == code && run.stderr.contains(said),
            "{line}: {run:?}"
        );
    }
}

#[test]
fn bad_usage_is_refused_with_its_cause() {
    for (line, said) in [
        ("get widgets", "no resource type \"widgets\""),
        ("get pods/a b", "TYPE/NAME for every argument"),
        ("get pods, -A", "TYPE/NAME for every argument"),
        ("get pods -o pdf", "expected wide, yaml"),
        ("get pods -o jsonpath={.a[}", "cannot read the JSONPath"),
        ("get pods -o custom-columns=NAME", "NAME:.metadata.name"),
        ("get pods -l 'a in b'", "cannot read the selector"),
        ("events --for web", "TYPE/NAME"),
        ("events --types Error", "Warning"),
        ("can-i get pods", "--as <USER>"),
        (
            "can-i get /logs --subresource a --as ana",
            "no --subresource",
        ),
        ("get pods --from missing.tar.gz", "missing.tar.gz"),
    ] {
        let run = look_up(SHOP, line);
        assert!(
            run.code == 2 && run.stdout.is_empty() && run.stderr.contains(said),
            "{line}: {run:?}"
        );
    }
    assert!(mgsift(["get", "pods"]).stderr.contains("--from <INPUT>"));
}

#[test]
fn damage_is_reported_beside_what_could_be_read() {
    let pod = |name| {
        format!(
            "- apiVersion: v1\n  kind: Pod\n  metadata:\n    name: {name}\n    namespace: default\n"
        )
    };
    let run = look_up_in(
        &format!("apiVersion: v1\nitems:\n{}{}", pod("whole"), pod("cut")),
        "get pods -o name",
    );
    assert_eq!(run.stdout, "pod/whole\n");
    assert!(run.stderr.contains("cut short"), "{run:?}");
}

#[test]
fn a_name_is_found_in_any_namespace() {
    assert_eq!(
        look_up(SHOP, "get pod web-1 -A -o jsonpath={.metadata.namespace}").stdout,
        "shop"
    );
}

#[test]
fn events_about_a_node_are_found_without_a_namespace() {
    let found = look_up(SHOP, "events --for no/worker-0 -o json").json();
    assert_eq!(found["items"][0]["reason"], "NodeNotReady");
}

#[test]
#[ignore = "needs MGSIFT_CORPUS"]
fn lists_each_pod_of_a_real_gather_once() {
    let run = look_up(
        corpus("rollout-gcp-4.18.tar.gz"),
        "get pods -A --no-headers",
    );
    assert_eq!((run.stdout.lines().count(), run.stderr.as_str()), (314, ""));
}

#[test]
fn an_operator_without_a_message_shows_its_worst_reason() {
    let operator = "apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata: {name: dns}
status:
  conditions:
  - {type: Degraded, status: 'True', reason: Other, message: lesser words}
  - {type: Available, status: 'False', reason: NoPods, message: ''}
";
    let table = look_up_in(operator, "get co").stdout;
    assert!(table.trim_end().ends_with(" NoPods"), "{table}");
}

#[test]
fn empty_brackets_mean_the_first_item() {
    let name = |index| {
        let line = format!("get co -o 'jsonpath={{.items[{index}].metadata.name}}'");
        look_up(OPENSHIFT, &line).stdout
    };
    assert_eq!([name("").trim(), name("0").trim()], ["console"; 2]);
}
