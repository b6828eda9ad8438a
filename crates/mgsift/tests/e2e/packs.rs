//! Packs: the one in the guide on small gathers, the mistakes in one, and the built-in ones.

use std::fs;

use mgsift_rules::Folder;
use serde_json::Value;
use tempfile::TempDir;

use crate::planted::checks;
use crate::rules::assert_fresh;
use crate::support::{command, mgsift, root, run};

type Files<'a> = [(&'a str, &'a str)];

const NODE: (&str, &str) = (
    "cluster-scoped-resources/core/nodes/a.yaml",
    "apiVersion: v1\nkind: Node\nmetadata: {name: a}\n",
);
const TIMESTAMP: (&str, &str) = ("timestamp", "2025-06-15 12:00:00.0 +0000 UTC m=+0.1\n");
const UNBALANCED: &str = "book orders is out of balance by 12\n";

fn directory(files: &Files<'_>) -> TempDir {
    let directory = TempDir::new().expect("a directory");
    for (path, text) in files {
        let path = directory.path().join(path);
        fs::create_dir_all(path.parent().expect("a parent")).expect("a directory");
        fs::write(path, text).expect("a file");
    }
    directory
}

fn path(directory: &TempDir) -> &str {
    directory.path().to_str().expect("a plain path")
}

/// The pack in the guide, with one text in its `pack.yaml` replaced.
fn guides_pack(old: &str, new: &str) -> TempDir {
    let guide = fs::read_to_string(root().join("docs/writing-packs.md")).expect("the guide");
    let blocks = guide.split("```yaml\n").skip(1);
    let blocks: Vec<&str> = blocks.filter_map(|it| it.split("```").next()).collect();
    assert!(blocks[0].contains(old), "{old}");
    directory(&[
        ("pack.yaml", &blocks[0].replacen(old, new, 1)),
        ("ledger-unbalanced.yaml", blocks[1]),
        ("healthy.yaml", blocks[2]),
    ])
}

/// The report on a gather of a whole cluster that has these further files.
fn analyse(pack: &TempDir, files: &Files<'_>) -> Value {
    let gather = directory(&[files, &[NODE, TIMESTAMP]].concat());
    mgsift([path(&gather), "-o", "json", "--rules", path(pack)]).json()
}

fn object(kind: &str, name: &str, rest: &str) -> String {
    format!(
        "---\napiVersion: ledger.example.com/v1\nkind: {kind}\nmetadata: {{name: {name}, namespace: shop}}\n{rest}\n"
    )
}

fn outcome(report: &Value) -> &str {
    let mut checks = report["checks"].as_array().expect("checks").iter();
    let check = checks.find(|it| it["rule"] == "ledger-unbalanced");
    check
        .and_then(|it| it["outcome"].as_str())
        .expect("an outcome")
}

fn alarms(report: &Value) -> Vec<&Value> {
    let findings = report["findings"].as_array().expect("findings").iter();
    findings.filter(|it| it["severity"] != "info").collect()
}

/// The title of each alarm that no other explains.
fn roots(report: &Value) -> Vec<&str> {
    let roots = alarms(report)
        .into_iter()
        .filter(|it| it["explained_by"].is_null());
    roots.filter_map(|it| it["title"].as_str()).collect()
}

#[test]
fn the_guides_pack_is_tested_and_listed() {
    let pack = guides_pack("", "");
    let tested = mgsift(["rules", "test", path(&pack)]);
    assert_eq!(
        (tested.code, &*tested.stdout),
        (0, "1 rule, 3 cases, 0 failures\n")
    );
    let alone = mgsift([
        "rules",
        "test",
        &format!("{}/ledger-unbalanced.yaml", path(&pack)),
    ]);
    assert_eq!(
        (alone.code, &*alone.stdout),
        (0, "1 rule, 2 cases, 0 failures\n")
    );
    let words = |arguments: &[&str]| {
        let listed = run(
            command().args(arguments).args(["--rules", path(&pack)]),
            b"",
        )
        .stdout;
        Vec::from_iter(listed.split_whitespace()).join(" ")
    };
    assert!(words(&["rules", "packs"]).contains("ledger 1 Acme Ledger Ledger"));
    assert_eq!(
        words(&["rules", "list", "--pack", "ledger"]),
        "ID AREA SEVERITY TITLE ledger-unbalanced ledger error A book does not balance"
    );
    assert_eq!(mgsift(["rules", "list", "--pack", "ledger"]).code, 2);
}

#[test]
fn a_rule_that_refines_another_is_the_one_root() {
    let rule = |id: &str, message: &str, refines: bool| {
        format!(
            "{{format: 1, id: {id}, title: {id}, severity: error, explanation: It fails., \
             remedy: Look at it., risk: read-only, finding: {{refines: {refines}}}, \
             select: [{{messages: '{message}', count: 1, evidence: [{{label: here}}]}}]}}"
        )
    };
    let log = format!("2025-06-15T11:59:00Z {UNBALANCED}");
    let files = [("namespaces/shop/pods/a/a/a/logs/current.log", &*log)];
    // Either may be the root, so that no order of IDs or of matches passes for the key's effect.
    for (book_refines, root) in [(true, "of-a-book"), (false, "of-any-sum")] {
        let rules = directory(&[
            (
                "a.yaml",
                &rule("of-a-book", "book orders is out of balance", book_refines),
            ),
            (
                "b.yaml",
                &rule("of-any-sum", "is out of balance", !book_refines),
            ),
        ]);
        let title = format!("{root}: Pod shop/a");
        assert_eq!(roots(&analyse(&rules, &files)), [title]);
    }
}

#[test]
fn a_fixture_that_is_not_quiet_fails() {
    let pack = guides_pack("[Replicated]", "[Other]");
    let tested = mgsift(["rules", "test", path(&pack)]);
    assert!(
        tested.code == 1 && tested.stdout.contains("healthy.yaml:2:"),
        "{tested:?}"
    );
}

#[test]
fn its_rules_run_only_where_the_product_may_be() {
    let pack = guides_pack("", "");
    let vault = object("Vault", "main", "");
    let output = ("ledger/commands/ledgerctl_check", UNBALANCED);
    let log = (
        "namespaces/shop/pods/web/web/web/logs/current.log",
        UNBALANCED,
    );
    let own_log = (
        "namespaces/ledger-system/pods/a/a/a/logs/current.log",
        "up\n",
    );
    for (files, expected) in [
        (&[log][..], "not-applicable"),
        (&[own_log], "not-collected"),
        (&[("vaults.yaml", &vault)], "not-collected"),
        (
            &[("ledger/commands/ledgerctl_version", UNBALANCED)],
            "not-collected",
        ),
        (&[(output.0, "book orders balances\n")], "passed"),
        (&[output], "found"),
    ] {
        assert_eq!(outcome(&analyse(&pack, files)), expected, "{files:?}");
    }
    let line = format!("E0312 09:14:07.113 1 check.go:8] {UNBALANCED}");
    let pasted = run(
        command().args(["-", "-o", "json", "--rules", path(&pack)]),
        line.as_bytes(),
    );
    assert_eq!(outcome(&pasted.json()), "found");
    assert_eq!(pasted.json()["findings"][0]["component"], "Acme / Ledger");
}

#[test]
fn a_bundle_keeps_command_output() {
    let (pack, target) = (guides_pack("", ""), directory(&[]));
    let gather = directory(&[
        NODE,
        TIMESTAMP,
        ("ledger/commands/ledgerctl_check", UNBALANCED),
    ]);
    let bundle = format!("{}/bundle.tar.gz", path(&target));
    let cut = mgsift([
        "bundle",
        path(&gather),
        "--rules",
        path(&pack),
        "--to",
        &bundle,
    ]);
    assert!(cut.code != 2, "{cut:?}");
    let report = mgsift([&bundle, "-o", "json", "--rules", path(&pack)]).json();
    assert_eq!(roots(&report), ["Book orders does not balance"]);
}

#[test]
fn declared_health_overrules_the_conventions() {
    let pack = guides_pack("", "");
    let unready = "conditions: [{type: Ready, status: 'False', reason: OpenFailed}]";
    let report = |status: &str| {
        let vault = object("Vault", "main", &format!("status: {{{status}}}"));
        analyse(&pack, &[("vaults.yaml", &vault)])
    };
    let failed = report("light: Amber, remark: the hinge has rusted");
    let [finding] = alarms(&failed)[..] else {
        panic!("{failed:#}");
    };
    assert_eq!(
        (&finding["severity"], &finding["component"]),
        (&"error".into(), &"Acme / Ledger".into())
    );
    assert!(
        finding["evidence"]
            .to_string()
            .contains("the hinge has rusted"),
        "{finding:#}"
    );
    for (status, count) in [
        ("light: Green".into(), 0),
        ("light: Blue".into(), 0),
        (format!("light: Blue, {unready}"), 1),
        (format!("light: Dark, {unready}"), 0),
    ] {
        assert_eq!(alarms(&report(&status)).len(), count, "{status}");
    }
}

/// Without its entry in the pack, each symptom is a root of its own.
#[test]
fn edges_dependencies_and_telltales_link_a_symptom_to_its_cause() {
    let vault = object(
        "Vault",
        "main",
        "status: {light: Amber, remark: the hinge has rusted}",
    );
    let book = |spec: &str, message: &str| {
        let status = format!(
            "{{conditions: [{{type: Ready, status: 'False', reason: Failed, message: {message}}}]}}"
        );
        object(
            "Book",
            "orders",
            &format!("spec: {{{spec}}}\nstatus: {status}"),
        )
    };
    let keyholder = "---\napiVersion: apps/v1\nkind: Deployment\nmetadata: {name: keyholder, namespace: shop}
spec: {replicas: 1, template: {spec: {containers: [{name: keyholder}]}}}
status: {conditions: [{type: Progressing, status: 'False', reason: ProgressDeadlineExceeded}, {type: Available, status: 'False'}]}\n";
    for (other, entry, cause) in [
        (book("copies: [{keptIn: main}]", "stuck"), "keptIn", "main"),
        (
            book("", "The vault did not answer").replace("ledger.example", "shop.example"),
            "did not answer",
            "main",
        ),
        (keyholder.into(), "keyholder", "keyholder"),
    ] {
        let objects = vault.clone() + &other;
        let report = |pack| analyse(&pack, &[("objects.yaml", &objects)]);
        let linked = report(guides_pack("", ""));
        assert!(
            matches!(roots(&linked)[..], [only] if only.contains(cause)),
            "{entry}: {:?}",
            roots(&linked)
        );
        assert_eq!(
            roots(&report(guides_pack(entry, "other"))).len(),
            2,
            "{entry}"
        );
    }
}

#[test]
fn a_log_is_found_by_the_layout_and_its_noise_is_no_cause() {
    let pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: keyholder, namespace: shop}
spec: {nodeName: a, containers: [{name: keyholder}]}
status: {phase: Running, conditions: [{type: Ready, status: 'True'}], containerStatuses: [{name: keyholder, ready: true, state: {running: {}}}]}\n";
    let line = |minute| {
        format!(
            "2025-06-15T11:{minute}:30Z level=error msg=\"failed to call home: dial tcp 203.0.113.9:443: i/o timeout\"\n"
        )
    };
    let log: String = (40..60).map(line).collect();
    let files = [
        ("namespaces/shop/pods/keyholder/keyholder.yaml", pod),
        ("ledger/logs/shop/keyholder.log", &log),
    ];
    let report = |old, new| analyse(&guides_pack(old, new), &files);
    assert_eq!(roots(&report("", "")), [""; 0]);
    let heard = report("call home", "call anyone");
    assert!(
        matches!(roots(&heard)[..], [only] if only.contains("keeps logging")),
        "{:?}",
        roots(&heard)
    );
}

#[test]
fn a_mistake_is_shown_at_its_place() {
    for (old, new, says, place) in [
        (
            "format: 1",
            "format: 2",
            "reads pack format 1, not 2",
            "1:9",
        ),
        ("name: ledger", "name: Ledger", "lower-case words", "2:7"),
        ("covers:", "about:", "unknown field `about`", "4:1"),
        (
            "kind: Vault.ledger.example.com",
            "kind: Vault",
            "with its API group",
            "8:11",
        ),
        ("status.light", "status..light", "is not a path", "9:12"),
        ("[Dark]", "[Green]", "`Green` is listed twice", "11:5"),
        ("[the vault", "[The vault", "in lower case", "20:46"),
        (
            "ledger/commands/{command}",
            "*/{command}",
            "any gather",
            "22:12",
        ),
        ("{command}", "{cmd}", "unknown name `cmd`", "22:12"),
        ("{pod}", "*", "needs a `{pod}`", "23:12"),
        ("dial tcp", "(dial", "invalid regular expression", "25:37"),
        (
            "noise:",
            "operators: [{name: a, component: b, layer: etcd}]\nnoise:",
            "are built in",
            "24:1",
        ),
    ] {
        let pack = guides_pack(old, new);
        let complaint = Folder::read(pack.path()).expect_err(new).render();
        assert!(
            complaint.contains(says) && complaint.contains(&format!("pack.yaml:{place}]")),
            "{complaint}"
        );
    }
    let pack = guides_pack("covers:", "about:");
    for arguments in [
        ["rules", "test", path(&pack)],
        ["-", "--rules", path(&pack)],
    ] {
        let refused = mgsift(arguments);
        assert!(
            refused.code == 2 && refused.stderr.contains("pack.yaml:4:1"),
            "{refused:?}"
        );
    }
}

#[test]
fn a_rule_may_have_the_name_of_a_packs_file() {
    let rule =
        fs::read_to_string(root().join("testdata/released/0.1.0/rules/acme-ledger-locked.yaml"))
            .unwrap();
    let other = rule.replace("id: acme-ledger-locked", "id: acme-other");
    let rules = directory(&[("pack.yaml", &rule), ("healthy.yaml", &other)]);
    let tested = mgsift(["rules", "test", path(&rules)]);
    assert!(
        tested.code == 0 && tested.stdout.starts_with("2 rules"),
        "{tested:?}"
    );
}

#[test]
fn a_name_is_that_of_one_pack() {
    let (pack, other) = (guides_pack("", ""), guides_pack("Amber", "Red"));
    let refused = mgsift([
        "rules",
        "packs",
        "--rules",
        path(&pack),
        "--rules",
        path(&other),
    ]);
    assert!(
        refused.code == 2 && refused.stderr.contains("already has the name ledger"),
        "{refused:?}"
    );
    let core = guides_pack("name: ledger", "name: core");
    let replaced = mgsift(["rules", "packs", "--rules", path(&core)]);
    assert!(
        replaced.stderr.contains("replaces the built-in pack core"),
        "{replaced:?}"
    );
}

#[test]
fn each_built_in_product_is_quiet_while_healthy() {
    let checks = checks();
    let packs = Folder::built_in().expect("valid packs").packs;
    for file in packs.iter().filter(|file| !file.pack.is_core()) {
        let (count, alarms) = file.test(&checks).expect("a valid fixture");
        let alarms: String = alarms.iter().map(|alarm| alarm.render()).collect();
        assert!(count > 0, "{} has no healthy.yaml", file.pack.name);
        assert!(alarms.is_empty(), "\n{alarms}");
    }
}

#[test]
fn the_schema_is_fresh() {
    assert_fresh(
        "docs/pack.schema.json",
        &mgsift(["rules", "schema", "--pack"]).stdout,
    );
}

#[test]
fn the_reference_is_fresh() {
    let page = mgsift_rules::pack_reference(mgsift_rules::built_in_packs(), &checks());
    assert_fresh("docs/packs.md", &page);
}
