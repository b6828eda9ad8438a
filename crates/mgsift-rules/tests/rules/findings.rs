//! What selectors and templates make of a cluster.

use mgsift_engine::Analyzer;
use mgsift_rules::RuleFile;
use mgsift_rules::case::Planted;

use crate::{HEAD, passes};

#[test]
fn archive_text_stays_text() {
    passes(
        r#"remedy: >-
  Ask {{ who }}. Run `oc -n {{ namespace }} get user {{ who }}`, `oc patch -p '{"user":"{{ who }}"}}'` or `echo \{{.x}}`,
  or `echo "\"{{ who }}\""`.
select:
  - messages: 'the door was opened by (?P<who>.+)'
    evidence: [{capture: who, label: who}]
finding:
  title: "Opened by {{ who }} {{ node }} on {{ node ?? container ?? 'a node' }}"
  notes: ['It was on {{ node }}.', 'It said {{ [1, 2, 3] }} for {{ duration("90m") }}, or {{ "}} ??" }}.']
tests:
  - name: a plain name
    paste: 'E0101 00:00:00.000000 1 x.go:1] the door was opened by alice'
    expect: error
    says: ['Opened by alice on a node', '-n <namespace> get user alice`', '"user":"alice"', 'echo {{.x}}', '1, 2 and 3 for 90m, or }} ??.']
  - name: a name that a shell would run
    paste: 'E0101 00:00:00.000000 1 x.go:1] the door was opened by `id`; rm $HOME'
    expect: error
    says: ["Ask 'id'; rm $HOME.", "get user '?id?; rm $HOME'`", '"user":"<who>"', '"\"<who>\""']
"#,
    );
}

#[test]
fn a_general_remedy_has_placeholders_and_defaults() {
    let body =
        "remedy: Fix {{ node ?? 'the node' }} with `oc debug node/{{ object.spec.nodeName }}`.
select: [{objects: Pod, evidence: [{field: object.spec, label: it}]}]";
    let rule = RuleFile::new("etcd/sample.yaml", format!("{HEAD}{body}"))
        .compile(&[])
        .expect("a valid rule");
    assert_eq!(
        rule.describe().remedy,
        "Fix the node with `oc debug node/<nodeName>`."
    );
    assert_eq!(rule.describe().area.0, "etcd");
}

#[test]
fn items_variants_and_grace() {
    passes(
        "remedy: None.
select:
  - objects: Pod
    namespaces: ['openshift-*', shop]
    each: containers
    when: reason == 'Stuck'
    evidence: [{field: message, pattern: 'key \\S+', label: the key}]
  - objects: [Node, MachineConfigPool]
    each: object.spec.taints
    let: {key: item.key, loud: key.upperAscii()}
    evidence: [{field: item.absent, label: never}]
    finding: {title: 'Tainted {{ loud }}', severity: info}
finding:
  title: '{{ container }} is stuck'
  grace: 10m
  variants:
    - {when: \"namespace == 'shop'\", severity: warning}
tests:
  - name: an init container
    objects:
      - kind: Pod
        metadata: {name: a, namespace: openshift-dns}
        status: &old
          phase: Pending
          conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(1h)}]
          initContainerStatuses: &stuck [{name: setup, state: {waiting: {reason: Stuck, message: it lacks key k1 today}}}]
    expect: error
    cites: [key k1]
    says: [setup is stuck]
  - {name: a variant, objects: [{kind: Pod, metadata: {name: a, namespace: shop}, status: *old}], expect: warning}
  - {name: out of scope, objects: [{kind: Pod, metadata: {name: a, namespace: other}, status: *old}], expect: quiet}
  - name: young
    objects:
      - kind: Pod
        metadata: {name: a, namespace: shop}
        status: {conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(1m)}], containerStatuses: *stuck}
    expect: info
  - name: any list, with the name for evidence
    objects: [{kind: Node, metadata: {name: n1}, spec: {taints: [{key: wet}]}}]
    expect: info
    cites: ['name: n1']
    says: [Tainted WET]
  - {name: no selector has its data, version: 4.14.0, expect: not-collected}
",
    );
}

#[test]
fn messages_are_scoped_counted_and_excused() {
    let case =
        |log: &str, expect: &str| format!("  - {{name: x, logs: [{log}], expect: {expect}}}\n");
    let log = |more: &str| {
        format!("{{container: shop/web/app, lines: ['the pump failed after 3s'], {more}}}")
    };
    let cases = [
        case(&log("repeat: 5"), "warning"),
        case(&log("repeat: 4"), "quiet"),
        case(
            &(log("repeat: 9, from: 3m")
                + ", {container: shop/web/app, lines: [started], until: 1h}"),
            "recovered",
        ),
        case(&log("repeat: 9, until: 15m"), "warning"),
        case(&log("repeat: 9, until: 25m"), "recovered"),
        case(
            &(log("repeat: 9")
                + ", {container: shop/web/app, lines: [the pump works again], until: 10s}"),
            "recovered",
        ),
        case(&log("repeat: 9").replace("3s", "3s, as planned"), "quiet"),
        case(&log("repeat: 9").replace("3s", "0s"), "quiet"),
        case(
            &log("repeat: 3").replace("3s'", "3s', 'the pump failed after 4s'"),
            "warning",
        ),
        case(&log("repeat: 9").replace("/app", "/proxy"), "not-collected"),
    ];
    passes(&format!(
        r"remedy: None.
select:
  - messages: 'the pump failed after (?P<seconds>\d+)s'
    keyed_by: []
    channels: logs
    containers: app
    count: 5
    span: 10m
    window: 20m
    recovered_by: the pump works again
    unless: as planned
    when: int(seconds) > 0 && channel == 'logs' && count >= 1
    evidence: [{{label: it}}]
tests:
{}",
        cases.concat()
    ));
}

#[test]
fn versions_and_platforms_limit_a_rule() {
    passes(
        "remedy: None.
versions: {from: 4.10, before: 4.14.7}
platforms: [AWS]
select: [{objects: Node, evidence: [{field: object.metadata, label: it}]}]
tests:
  - {name: unknown, objects: &node [{kind: Node, metadata: {name: a}}], expect: error}
  - {name: too old, version: 4.9.50, objects: *node, expect: not-applicable}
  - {name: first, version: 4.10.0, objects: *node, expect: error}
  - {name: fixed, version: 4.14.7, objects: *node, expect: not-applicable}
  - {name: on the way in, version: 4.9.50, updating_to: 4.10.3, objects: *node, expect: error}
  - {name: elsewhere, objects: [{kind: Infrastructure, metadata: {name: cluster}, status: {platform: GCP}}], expect: not-applicable}
",
    );
}

#[test]
fn topics_link_a_cause_to_its_symptom() {
    let rule = |id: &str, kind: &str, finding: &str| {
        let head = HEAD.replace("sample", id);
        let body = format!(
            "remedy: None.\nselect: [{{objects: {kind}, evidence: [{{field: object.metadata, label: it}}]}}]\n{finding}"
        );
        RuleFile::new("x.yaml", head + &body)
            .compile(&[])
            .expect("a valid rule")
    };
    let objects = "objects: [{kind: Node, metadata: {name: n1}}, {kind: Secret, metadata: {name: s, namespace: shop}}]";
    for (breaks, suspects, relation) in [
        ("node", "node n1", "explains"),
        ("object", "Node n1", "explains"),
        ("node-network", "node-network n1", "explains"),
        ("operator dns", "ClusterOperator dns", "explains"),
        ("pool {{ name }}", "MachineConfigPool n1", "explains"),
        ("cluster-version", "ClusterVersion version", "explains"),
        ("Service shop/db", "Service {{ namespace }}/db", "explains"),
        ("address 10.0.0.1:443", "address 10.0.0.1:443", "explains"),
        ("api-group example.com", "api-group example.com", "explains"),
        ("image-pulls", "image-pulls", "explains"),
        ("image-pulls", "capacity", "apart"),
        ("pool {{ container }}", "pool {{ container }}", "apart"),
    ] {
        let cause = rule(
            "cause",
            "Node",
            &format!("layer: nodes\nfinding: {{breaks: '{breaks}'}}"),
        );
        let symptom = rule(
            "symptom",
            "Secret",
            &format!("role: symptom\nfinding: {{suspects: '{suspects}'}}"),
        );
        let run = |relation: &str| {
            let planted: Planted = serde_yaml::from_str(&format!(
                "{{{objects}, first: cause, {relation}: [symptom]}}"
            ))
            .expect("a valid case");
            planted.run(&[&cause, &symptom]).is_ok()
        };
        assert_eq!(
            (run("explains"), run("apart")),
            (relation == "explains", relation == "apart"),
            "{breaks}"
        );
    }
}
