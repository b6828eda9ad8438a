//! Plants secrets and names where findings cite them, and looks for them in every output.

#![allow(clippy::unwrap_used, reason = "a failure in a helper fails its test")]

#[allow(dead_code)]
#[path = "../../../mgsift-redact/tests/redact/fakes.rs"]
mod fakes;

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::bundle::Cut;
use crate::support::{command, folder, rule, run};
use fakes::{ENCODINGS, Encoding, LOG_PREFIX};

const FORMATS: [&str; 6] = ["text", "json", "markdown", "jira", "junit", "html"];
const MARK: &str = "planted failure number";
/// This many letters and digits of a secret in a row are a leak.
const TELLING: usize = 20;

/// Cites each marked message whole and quotes it in its title, where a long one is cut short. It
/// also cites a field of each ConfigMap, Secret, OAuthClient and registry configuration.
fn citing_rule() -> TempDir {
    let object = |kind: &str, field: &str| json!({"objects": kind, "evidence": [{"field": field, "label": "here"}]});
    let select = json!([
        {
            "messages": format!(r"{MARK} (?P<number>\d+): (?P<rest>.*)"), "keyed_by": "number", "count": 1,
            "evidence": [{"label": "here"}],
            "finding": {"subject": "{{ number }}", "title": "Said {{ rest }}", "notes": "It was {{ message }}."},
        },
        object("ConfigMap", "object.data.planted"),
        object("Secret", "object.data.cited"),
        object("OAuthClient.oauth.openshift.io", "object.secret"),
        object("Config.imageregistry.operator.openshift.io", "object.spec"),
        object("Pod", "object.spec.containers"),
    ]);
    rule(select, json!({"state": "active", "severity": "error"}))
}

/// Each report and each file of the bundle, by name, once `findings` are known to be reported.
fn outputs(input: &Path, flags: &[&str], findings: usize) -> Vec<(String, String)> {
    let rules = citing_rule();
    let checks = [
        "--rules",
        rules.path().to_str().unwrap(),
        "--only",
        "mine,archive-holds-credentials",
    ];
    let flags = [&checks[..], flags].concat();
    let report = |format: &str| {
        let run = run(
            command()
                .arg(input)
                .args(["--all", "-o", format])
                .args(&flags),
            b"",
        );
        assert_eq!(run.code, 1, "{run:?}");
        if format == "json" {
            let all = run.json()["findings"].as_array().unwrap().clone();
            assert_eq!(
                all.iter().filter(|it| it["rule"] == "mine").count(),
                findings
            );
        }
        (format.to_owned(), run.stdout + &run.stderr)
    };
    let cut = Cut::of(input, &flags);
    let members = cut
        .members()
        .into_iter()
        .map(|(path, text)| (path.clone(), path + &text));
    FORMATS
        .into_iter()
        .map(report)
        .chain(members)
        .chain([("stderr".into(), cut.run.stderr)])
        .collect()
}

/// Escapes and wrapping differ by format, so only letters and digits are compared.
fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).collect()
}

fn yaml(api_version: &str, kind: &str, namespace: &str, name: &str, mut fields: Value) -> String {
    fields["apiVersion"] = api_version.into();
    fields["kind"] = kind.into();
    fields["metadata"] = json!({"name": name, "namespace": namespace});
    fields.sort_all_objects();
    serde_yaml::to_string(&fields).unwrap()
}

fn log_path(pod: impl std::fmt::Display) -> String {
    format!("namespaces/shop/pods/web-{pod}/web/web/logs/current.log")
}

/// Stretches of `encode(text)` that exist only because of `part`.
fn traces(text: &str, part: &str, encode: fn(&str) -> String) -> Vec<String> {
    let other = part.replace(|it: char| it.is_ascii_alphanumeric() && it != 'Q', "Q");
    let (with, without) = (
        letters(&encode(text)),
        letters(&encode(&text.replace(part, &other))),
    );
    let same = |(one, other): &(u8, u8)| one == other;
    let start = with.bytes().zip(without.bytes()).take_while(same).count();
    let end = with
        .bytes()
        .rev()
        .zip(without.bytes().rev())
        .take_while(same)
        .count();
    let secret = &with.as_bytes()[start..with.len() - end];
    let windows = secret
        .windows(TELLING.min(secret.len()))
        .step_by(TELLING / 2);
    windows
        .map(|it| String::from_utf8_lossy(it).into())
        .collect()
}

#[test]
fn no_kind_of_secret_survives_in_any_encoding() {
    let mut leaks = BTreeSet::new();
    for (name, encoding) in ENCODINGS {
        let (Encoding::Letterwise(encode) | Encoding::Whole(encode)) = *encoding;
        let planted = fakes::planted();
        let mut files = Vec::new();
        for (number, secret) in planted.iter().enumerate() {
            let text = encode(&secret.text);
            files.push((
                log_path(number),
                format!("{LOG_PREFIX}{MARK} {number}: {text}\n"),
            ));
            let config_map = yaml(
                "v1",
                "ConfigMap",
                "shop",
                &format!("c{number}"),
                json!({"data": {"planted": text}}),
            );
            files.push((
                format!("namespaces/shop/core/configmaps/c{number}.yaml"),
                config_map,
            ));
            let condition = json!({"type": "Degraded", "status": "True", "message": format!("{MARK} 100{number}: {text}")});
            let status = json!({"status": {"conditions": [condition]}});
            let operator = yaml(
                "config.openshift.io/v1",
                "ClusterOperator",
                "",
                &format!("o{number}"),
                status,
            );
            files.push((
                format!(
                    "cluster-scoped-resources/config.openshift.io/clusteroperators/o{number}.yaml"
                ),
                operator,
            ));
        }
        let traced: Vec<(&str, String)> = planted
            .iter()
            .flat_map(|it| it.parts.iter().map(move |part| (it, part)))
            .flat_map(|(it, part)| {
                traces(&it.text, part, encode)
                    .into_iter()
                    .map(|trace| (&*it.text, trace))
            })
            .collect();
        let search = aho_corasick::AhoCorasick::new(traced.iter().map(|(_, trace)| trace)).unwrap();
        assert!(
            files
                .iter()
                .all(|(_, text)| search.is_match(&letters(text))),
            "{name}"
        );
        for (output, text) in outputs(folder(files).path(), &[], 3 * planted.len()) {
            for found in search.find_iter(&letters(&text)) {
                let secret = traced[found.pattern()].0;
                leaks.insert(format!(
                    "{name}, in {output}: {:?}",
                    &secret[..secret.len().min(40)]
                ));
            }
        }
    }
    assert!(leaks.is_empty(), "{leaks:#?}");
}

#[test]
fn a_value_that_is_secret_by_its_place_is_masked_wherever_it_recurs() {
    let [client, http, stored, far] = [1, 2, 3, 4].map(|seed| fakes::random(100 + seed, 48));
    let environment = json!([{"name": "A", "value": client}, {"name": "B", "value": http}]);
    let blank = fakes::base64("5 bytes long");
    let data = json!({"cited": fakes::base64(&stored), "d": blank, "e": blank, "f": blank, "g": fakes::base64(&far)});
    let mut files = vec![
        (
            "client.yaml".into(),
            yaml(
                "oauth.openshift.io/v1",
                "OAuthClient",
                "",
                "console",
                json!({"secret": client}),
            ),
        ),
        (
            "registry.yaml".into(),
            yaml(
                "imageregistry.operator.openshift.io/v1",
                "Config",
                "",
                "cluster",
                json!({"spec": {"httpSecret": http}}),
            ),
        ),
        (
            "pod.yaml".into(),
            yaml(
                "v1",
                "Pod",
                "shop",
                "registry",
                json!({"spec": {"containers": [{"env": environment}]}}),
            ),
        ),
        (
            "secret.yaml".into(),
            yaml("v1", "Secret", "shop", "db", json!({"data": data})),
        ),
    ];
    let secrets = [client, http, stored, far]
        .map(|it| [fakes::base64(&it), it])
        .concat();
    // Each length of padding cuts the title at another place in the secrets.
    for number in 0..12 {
        let line = format!(
            "{LOG_PREFIX}{MARK} {number}: {}{}\n",
            "so ".repeat(3 * number),
            secrets.join(" ")
        );
        files.push((log_path(number), line));
    }
    for (output, text) in outputs(folder(files).path(), &[], 16) {
        let text = letters(&text);
        let leak = secrets
            .iter()
            .find(|it| text.contains(&it[..8]) || text.contains(&it[38..46]));
        assert_eq!(leak, None, "{output}");
    }
}

#[test]
fn every_command_masks_a_quote_before_it_shortens_it() {
    // Only the kind before it, which the cut takes out, shows that the value is a secret.
    let secret = "dGFuZ2Vy";
    let notes = "so ".repeat(90);
    let entry = format!(
        r#"{{"notes": "{notes}", "kind": "Secret", "more": "{notes}", "data": {{"a": "{secret}"}}}}"#
    );
    let message = format!("{MARK} 1: so {entry}");
    let condition = json!({"type": "Degraded", "status": "True", "message": message, "lastTransitionTime": "2024-05-02T10:00:00Z"});
    let operator = |conditions: Value| {
        let status = json!({"status": {"conditions": conditions}});
        folder([(
            "o.yaml".to_owned(),
            yaml("config.openshift.io/v1", "ClusterOperator", "", "o", status),
        )])
    };
    let (before, after, rules) = (
        operator(json!([])),
        operator(json!([condition])),
        citing_rule(),
    );
    let [before, after, rules] = [&before, &after, &rules].map(|it| it.path().to_str().unwrap());
    for arguments in [
        &["describe", "co/o", "--from", after][..],
        &["timeline", "--category", "finding", "--from", after],
        &["diff", before, after],
    ] {
        for (flags, shown) in [(&[][..], "REDACTED"), (&["--show-secrets"], secret)] {
            let checks = ["-o", "json", "--only", "mine", "--rules", rules];
            let output = run(command().args(arguments).args(flags).args(checks), b"").stdout;
            let title = output
                .lines()
                .find(|line| line.contains("Said so"))
                .unwrap();
            assert!(title.contains(shown) && title.contains('…'), "{title}");
            assert!(!title.contains("Secret"), "{title}");
        }
    }
}

#[test]
fn no_name_survives_redaction() {
    let (node, domain, id) = (
        "zeus7-rack12-unit3",
        "blue9.acme-corp.com",
        "6b1f4c1e-77aa-4b0c-9d52-3e8f0a6c2d19",
    );
    let addresses = [
        "10.11.12.13",
        "fd12:3456::9",
        "52:54:00:ab:cd:ef",
        "jo.doe@mail-host.org",
    ];
    let config = |kind, name, fields| yaml("config.openshift.io/v1", kind, "", name, fields);
    let line = format!(
        "{LOG_PREFIX}{MARK} 1: {node} in {id} lost api-int.{domain} at {} eus7-rack12-unit3 zeus7-rack1...\n",
        addresses.join(" and ")
    );
    let input = folder([
        (
            format!("cluster-scoped-resources/core/nodes/{node}.yaml"),
            yaml("v1", "Node", "", node, json!({})),
        ),
        (
            "dns.yaml".into(),
            config("DNS", "cluster", json!({"spec": {"baseDomain": domain}})),
        ),
        (
            "version.yaml".into(),
            config(
                "ClusterVersion",
                "version",
                json!({"spec": {"clusterID": id}}),
            ),
        ),
        (log_path(node), line),
    ]);
    let names = [
        &[node, "eus7-rack1", "blue9", "acme-corp", id][..],
        &addresses,
    ]
    .concat();
    let survivors = |flags| {
        let all: String = outputs(input.path(), flags, 1)
            .iter()
            .map(|(_, text)| letters(text))
            .collect();
        names
            .iter()
            .copied()
            .filter(|name| all.contains(&letters(name)))
            .collect::<Vec<_>>()
    };
    assert_eq!(survivors(&[]), names);
    assert_eq!(survivors(&["--redact"]), [""; 0]);
}
