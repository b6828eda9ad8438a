//! Every command and format hides the same secrets and names.

use std::path::Path;

use crate::bundle::Cut;
use crate::support::{folder, mgsift, root};

const INPUTS: [&str; 3] = [
    "testdata/secrets/in-messages.tgz",
    "testdata/secrets/in-objects.tgz",
    "testdata/secrets/in-block-scalar.yaml",
];

/// Each secret in the inputs starts with `Zq`, which base64 spells `WnF`.
fn survivors(text: &str) -> Vec<&str> {
    let is_secret =
        |word: &&str| word.len() > 4 && (word.contains("Zq") || word.starts_with("WnF"));
    text.split(|it: char| !it.is_ascii_alphanumeric())
        .filter(is_secret)
        .collect()
}

fn output(line: &str) -> String {
    let run = mgsift(line.split(' '));
    assert!(run.code != 2 && !run.stdout.is_empty(), "{line}: {run:?}");
    run.stdout + &run.stderr
}

fn bundle(input: &str, flags: &[&str]) -> String {
    Cut::of(root().join(input), flags)
        .members()
        .into_values()
        .collect()
}

#[test]
fn no_command_shows_a_secret() {
    for input in INPUTS {
        let shown = output(&format!("grep Zq --show-secrets --from {input}"));
        assert!(survivors(&shown).len() >= 7, "{input}");
        let reports = ["text --all", "json", "html"].map(|format| format!("{input} -o {format}"));
        let look_ups = [
            "grep .",
            "get pods -A -o yaml",
            "describe pod web-0 -n openshift-shop",
            "why pod web-0 -n openshift-shop",
        ]
        .map(|command| format!("{command} --from {input}"));
        for line in reports.iter().chain(&look_ups) {
            assert_eq!(survivors(&output(line)), [""; 0], "{line}");
        }
        assert_eq!(survivors(&bundle(input, &[])), [""; 0], "{input}");
    }
    let [messages, objects, _] = INPUTS;
    for line in [
        format!("get co -o json --from {messages}"),
        format!("logs web-0 -p -n openshift-shop --from {messages}"),
        format!("timeline --from {messages}"),
        format!(
            "get co,cm,secrets,buildconfigs,machineconfigs,proxies -A -o yaml --from {objects}"
        ),
        format!("diff {messages} {objects}"),
    ] {
        assert_eq!(survivors(&output(&line)), [""; 0], "{line}");
    }
}

#[test]
fn a_log_that_repeats_its_pods_secret_or_half_of_it_is_masked() {
    let pod = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\n  namespace: shop\nspec:\n  containers:\n  - name: app\n    env:\n    - name: DB_PASSWORD\n      value: Zq7HLjzRrqnWDuLl27xK\n";
    let log = "2026-03-01T11:59:00Z refused Zq7HLjzRrqnWDuLl27xK, then Zq7HLjzRrqn, and Zq8kW2pLx9Rv as password=Zq8kW2pLx9Rv\n";
    let input = folder([
        ("namespaces/shop/pods/web/web.yaml", pod),
        ("namespaces/shop/pods/web/app/app/logs/current.log", log),
    ]);
    for command in ["logs web -n shop", "grep refused", "grep refused --logs"] {
        let from = ["--from".as_ref(), input.path()];
        let run = mgsift(command.split(' ').map(Path::new).chain(from));
        assert!(
            run.stdout
                .contains("refused REDACTED, then REDACTED, and REDACTED as password=REDACTED\n"),
            "{command}: {run:?}"
        );
    }
}

#[test]
fn redaction_leaves_no_name_of_the_owner() {
    let names = "acmebank xyzzyltd grault frobnitz thudco corgeco spamco quuxbank plughinc garplyco \
        fredcorp zorbcorp waldoco wibbleco 10.77. 10-77-";
    for input in &INPUTS[..2] {
        let shown = output(&format!("{input} -o json --redact")) + &bundle(input, &["--redact"]);
        let shown = shown.to_lowercase();
        let left: Vec<&str> = names.split(' ').filter(|it| shown.contains(it)).collect();
        assert_eq!(left, [""; 0], "{input}");
    }
}

#[test]
fn a_secret_that_only_another_object_reveals_is_masked_to_its_stubs() {
    let object = |api: &str, kind: &str, rest: &str| {
        format!(
            "apiVersion: {api}\nkind: {kind}\nmetadata: {{name: db, namespace: shop}}\n{rest}\n---\n"
        )
    };
    let said = "refused Zq7xK2mPv9Lw4Rt, Zq8yL3nQw0Mx5Su, Zq9zM4oRx1Ny6Tv, Zq0aN5pSy2Oz7Uw, Zq7xK... and ...Mx5Su at db-1.shop.svc";
    let objects = [
        object(
            "v1",
            "Secret",
            "data: {a: WnE3eEsybVB2OUx3NFJ0}\nstringData: {host: db-1.shop.svc}",
        ),
        object(
            "v1",
            "ConfigMap",
            "data: {db_password: Zq8yL3nQw0Mx5Su, a.ini: \"[db]\\npassword=Zq9zM4oRx1Ny6Tv\\n\"}",
        ),
        object(
            "apps/v1",
            "Deployment",
            "spec: {template: {spec: {containers: [{env: [{name: API_KEY, value: Zq0aN5pSy2Oz7Uw}]}]}}}",
        ),
        object(
            "config.openshift.io/v1",
            "ClusterOperator",
            &format!(
                "status: {{conditions: [{{type: Degraded, status: 'True', message: '{said}'}}]}}"
            ),
        ),
    ];
    let input = folder([
        ("objects.yaml", objects.concat()),
        (
            "namespaces/shop/pods/web/app/app/logs/current.log",
            format!("2026-03-01T11:59:00Z E0301 11:59:00.000000 1 a.go:1] {said}\n"),
        ),
    ]);
    let path = input.path().display();
    let look_ups = [
        "logs web -n shop",
        "grep refused",
        "errors",
        "get co -o json",
        "describe co",
    ];
    let lines = look_ups.map(|command| format!("{command} --from {path}"));
    for line in lines.into_iter().chain([format!("{path} -o json")]) {
        let shown = output(&line);
        assert_eq!(survivors(&shown), [""; 0], "{line}");
        assert!(
            !shown.contains("Mx5Su") && shown.contains(".shop.svc"),
            "{line}: {shown}"
        );
    }
}
