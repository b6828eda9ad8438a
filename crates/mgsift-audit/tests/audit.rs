//! Audit logs as servers write them and as people save them.

#![allow(clippy::unwrap_used)]

use std::io::BufReader;

use jiff::{SignedDuration, Timestamp};
use mgsift_audit::{
    Audit, Class, Collector, Dimension, Effect, Entry, Filter, Interest, Line, Origin, Request,
    Rows, Sign, Top, is_audit_log,
};
use mgsift_document::Source;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

type Encode = dyn Fn(&str) -> Vec<u8>;

const START: i64 = 1_740_000_000;
const APPLIER: &str = "system:serviceaccount:gitops:applier";
const OPERATOR: &str = "system:serviceaccount:openshift-dns-operator:dns-operator";

fn at(second: i64) -> Timestamp {
    Timestamp::from_second(START + second).unwrap()
}

/// A request for Secret `shop/db` that takes 10 ms, with `changes` laid over it.
fn event(second: i64, user: &str, verb: &str, changes: Value) -> Value {
    let mut event = json!({
        "kind": "Event", "apiVersion": "audit.k8s.io/v1", "level": "Metadata",
        "auditID": format!("{second}-{user}-{verb}"), "stage": "ResponseComplete",
        "requestURI": "/api/v1/namespaces/shop/secrets/db", "verb": verb,
        "user": {"username": user, "groups": ["system:authenticated"]},
        "sourceIPs": ["10.0.0.7"], "userAgent": "client/v1",
        "objectRef": {"resource": "secrets", "namespace": "shop", "name": "db"},
        "responseStatus": {"metadata": {}, "code": 200},
        "requestReceivedTimestamp": at(second).to_string(),
        "stageTimestamp": (at(second) + SignedDuration::from_millis(10)).to_string(),
    });
    for (key, value) in changes.as_object().unwrap() {
        event[key] = value.clone();
    }
    event
}

fn log(events: impl IntoIterator<Item = Value>) -> Vec<u8> {
    let lines = events.into_iter().map(|event| format!("{event}\n"));
    lines.collect::<String>().into_bytes()
}

fn collect(interest: Interest, files: &[&[u8]], hear: &dyn Fn(&[Entry<'_>])) -> Audit {
    let collector = Collector::new(interest, 4096);
    for file in files {
        let source = Source {
            input: "gather".into(),
            path: format!("audit-{}.log", file.len()).into(),
        };
        collector.read(&source, &mut BufReader::with_capacity(700, *file), hear);
    }
    collector.finish(hear)
}

fn digest(events: impl IntoIterator<Item = Value>) -> Audit {
    collect(Interest::Diagnosis, &[&log(events)], &|_| {})
}

fn rows(filter: Filter, files: &[&[u8]]) -> (Vec<Line>, Audit) {
    let rows = Rows::new(filter, usize::MAX);
    let audit = collect(Interest::Requests, files, &|entries| rows.hear(entries));
    (rows.finish().0, audit)
}

fn any_json() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        any::<bool>().prop_map(Value::from),
        any::<f32>().prop_map(Value::from),
        "[\"\\\\{}\\]a-cé\n]{0,20}".prop_map(Value::from),
    ];
    leaf.prop_recursive(3, 12, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec(("[a-z\"]{0,9}", inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn reads_what_serde_json_wrote_and_no_part_of_it(
        user in "\\PC{0,24}", body in any_json(), is_pretty: bool, cut in 0.0..1.0,
    ) {
        let event = event(0, &user, "patch", json!({"auditID": "a", "requestObject": body}));
        let text = if is_pretty { format!("{event:#}") } else { event.to_string() };
        let request = Request::parse(&text).unwrap();
        prop_assert_eq!(request.user.text(), user);
        prop_assert_eq!((request.code, request.received_at), (200, at(0)));
        let whole: Value = serde_json::from_str(&text).unwrap();
        let body: Value = serde_json::from_str(request.request_body).unwrap();
        prop_assert_eq!(&body, &whole["requestObject"]);
        let part = &text[..text.floor_char_boundary((text.len() as f64 * cut) as usize)];
        prop_assert_eq!(Request::parse(part), None);
    }
}

#[test]
fn every_way_of_saving_gives_the_same_requests_and_exact_offsets() {
    let events = [0, 1].map(|second| event(second, "zoë", "delete", json!({})));
    let plain = String::from_utf8(log(events.clone())).unwrap();
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let utf8 = |text: &str| text.as_bytes().to_vec();
    let forms: [(String, &Encode); 5] = [
        (plain.trim_end().into(), &utf8),
        (
            format!("\u{feff}{}", plain.replace('\n', "\r\n\r\n")),
            &utf8,
        ),
        (plain.replace("{\"kind", "master-0 {\"kind"), &utf8),
        (events.map(|event| format!("{event:#}\n")).concat(), &utf8),
        (format!("\u{feff}{plain}"), &utf16),
    ];
    for (text, encode) in forms {
        let file = encode(&text);
        assert!(is_audit_log(&file), "{text}");
        let (lines, audit) = rows(Filter::default(), &[&file]);
        assert_eq!((lines.len(), audit.files()[0].loss), (2, None), "{text}");
        let (line, gist) = (&lines[1], lines[1].gist());
        let bytes = line.file_offset(gist.start) as usize..line.file_offset(gist.end) as usize;
        assert_eq!(file[bytes], encode(&line.text()[gist.clone()]));
        assert!(line.text()[gist].ends_with("zoë"));
    }
    let report = format!("It fails:\n{plain}since\nMonday.\n");
    assert!(!is_audit_log(report.as_bytes()));
    assert!(!is_audit_log(
        br#"{"kind":"Policy","apiVersion":"audit.k8s.io/v1"}"#
    ));
}

#[test]
fn a_bad_line_is_a_loss_and_the_rest_is_read() {
    let good = |second| log([event(second, "alice", "get", json!({}))]);
    let long = log([event(9, "alice", "get", json!({"x": "y".repeat(5000)}))]);
    let file = [
        &good(0),
        &good(1)[..90],
        b"\n\xff\0\n",
        &long,
        &good(2),
        &good(3)[..200],
    ]
    .concat();
    let (lines, audit) = rows(Filter::default(), &[&file]);
    assert_eq!(Vec::from_iter(lines.iter().map(Line::number)), [1, 5]);
    assert_eq!(
        file[lines[1].file_offset(0) as usize..][..20],
        good(2)[..20]
    );
    let loss = audit.files()[0].loss.unwrap();
    assert_eq!((loss.lines, loss.first_line, loss.overlong), (4, 2, 1));
}

#[test]
fn a_request_counts_once_across_stages_and_rotations() {
    let stage = |user, stage, second| {
        let changes = json!({"stage": stage, "stageTimestamp": at(second).to_string()});
        event(0, user, "watch", changes)
    };
    let older = log([
        stage("short", "RequestReceived", 0),
        stage("rotated", "RequestReceived", 0),
        stage("running", "RequestReceived", 0),
        stage("rotated", "ResponseStarted", 1),
        stage("short", "ResponseComplete", 2),
    ]);
    let newer = log([
        stage("running", "ResponseStarted", 5),
        stage("rotated", "ResponseComplete", 9),
    ]);
    for files in [[&older[..], &newer], [&newer, &older]] {
        let (lines, _) = rows(Filter::default(), &files);
        let requests = lines.iter().map(Line::request);
        let mut heard = Vec::from_iter(requests.map(|it| (it.user.raw(), it.stage)));
        heard.sort_unstable();
        let (complete, started) = ("ResponseComplete", "ResponseStarted");
        assert_eq!(
            heard,
            [
                ("rotated", complete),
                ("running", started),
                ("short", complete)
            ]
        );
    }
}

#[test]
fn tells_who_is_behind_a_request() {
    let gitops = "system:serviceaccount:openshift-gitops:argocd-application-controller";
    for (user, agent, origin) in [
        ("alice", "Mozilla/5.0", Origin::Person),
        ("system:admin", "oc/4.18", Origin::Person),
        (
            "system:admin",
            "cluster-version-operator/v0",
            Origin::Controller,
        ),
        ("system:node:worker-0", "kubelet/v1", Origin::Controller),
        (APPLIER, "curl/8", Origin::Pipeline),
        (gitops, "argocd-application-controller/v0", Origin::Pipeline),
        (OPERATOR, "ocm/v0", Origin::Controller),
        (
            "system:serviceaccount:db:pg-operator",
            "helm-operator/v0",
            Origin::Controller,
        ),
    ] {
        let text = event(0, user, "patch", json!({"userAgent": agent})).to_string();
        assert_eq!(
            Origin::of_request(&Request::parse(&text).unwrap()),
            origin,
            "{user}"
        );
    }
}

#[test]
fn keeps_only_writes_that_stored_something() {
    let audit = digest([
        event(
            0,
            "alice",
            "patch",
            json!({"responseStatus": {"code": 201}}),
        ),
        event(
            1,
            "alice",
            "patch",
            json!({"responseStatus": {"code": 409}}),
        ),
        event(
            2,
            "alice",
            "patch",
            json!({"requestURI": "/x?a=b&dryRun=All"}),
        ),
        event(3, "alice", "get", json!({})),
        event(
            4,
            OPERATOR,
            "update",
            json!({"objectRef": {"resource": "leases"}}),
        ),
        event(5, OPERATOR, "update", json!({})),
        event(5, OPERATOR, "update", json!({})),
    ]);
    let kept = audit.writes_of("", "secrets", "shop", "db");
    let kept = Vec::from_iter(kept.map(|it| (it.class, Effect::of(&it.line.request()).unwrap())));
    assert_eq!(
        kept,
        [
            (Class::Person, Effect::Created),
            (Class::Routine, Effect::Updated)
        ]
    );
    assert_eq!(audit.writes().len(), 2);
}

#[test]
fn a_flood_of_writes_crowds_out_only_its_own_class() {
    let deletion = event(
        0,
        "alice",
        "delete",
        json!({"responseStatus": {"status": "Success", "code": 200}}),
    );
    let flood = |seconds: std::ops::Range<i64>| {
        let object = json!({"objectRef": {"resource": "jobs", "name": "x"}, "x": "y".repeat(3000)});
        log(seconds.map(|second| event(second, OPERATOR, "create", object.clone())))
    };
    let (one, other, third) = (log([deletion]), flood(1..2000), flood(2000..4000));
    let forward = collect(Interest::Diagnosis, &[&one, &other, &third], &|_| {});
    let backward = collect(Interest::Diagnosis, &[&third, &other, &one], &|_| {});
    assert!(forward.writes() == backward.writes() && forward.writes().len() < 3500);
    assert_eq!(forward.writes()[0].class, Class::Person);
    // A creation may be among the writes that were dropped.
    assert_eq!(forward.last_removal("", "secrets", "shop", "db"), None);
    let whole = collect(Interest::Diagnosis, &[&one, &other], &|_| {});
    assert!(whole.last_removal("", "secrets", "shop", "db").is_some());
}

#[test]
fn counts_exchanges_only_between_two_who_answer_each_other() {
    let turns = |users: &[&str], pause| {
        let user = |turn: i64| users[turn as usize % users.len()];
        let audit =
            digest((0..30).map(|turn| event(turn * pause, user(turn), "update", json!({}))));
        audit.tallies(Sign::Exchange).len()
    };
    assert_eq!(turns(&[APPLIER, OPERATOR], 2), 2);
    assert_eq!(turns(&[APPLIER, OPERATOR], 300), 0);
    assert_eq!(turns(&[OPERATOR], 2), 0);
}

#[test]
fn filters_by_every_field() {
    let scale = json!({"resource": "deployments", "apiGroup": "apps", "subresource": "scale"});
    let file = log([
        event(
            0,
            "alice",
            "get",
            json!({"impersonatedUser": {"username": "bob"}}),
        ),
        event(
            1,
            APPLIER,
            "patch",
            json!({"objectRef": scale, "responseStatus": {"code": 403}}),
        ),
        event(
            2,
            OPERATOR,
            "list",
            json!({"stageTimestamp": at(9).to_string()}),
        ),
    ]);
    let words = |text: &str| Vec::from_iter(text.split(',').map(String::from));
    let none = Filter::default;
    #[rustfmt::skip]
    let cases: [(Filter, &[u64]); 10] = [
        (Filter { users: words("bob"), ..none() }, &[1]),
        (Filter { users: words("system:*,!*dns*operator"), ..none() }, &[2]),
        (Filter { verbs: words("get,list"), ..none() }, &[1, 3]),
        (Filter { resources: words("deployments.apps"), ..none() }, &[2]),
        (Filter { resources: words("deployments/status"), ..none() }, &[]),
        (Filter { namespaces: words("shop"), names: words("d*"), ..none() }, &[1, 3]),
        (Filter { codes: words("4*"), ..none() }, &[2]),
        (Filter { only_failed: true, ..none() }, &[2]),
        (Filter { slower_than: Some(SignedDuration::from_secs(1)), ..none() }, &[3]),
        (Filter { since: Some(at(1)), until: Some(at(1)), ..none() }, &[2]),
    ];
    for (filter, expected) in cases {
        let (lines, _) = rows(filter.clone(), &[&file]);
        assert_eq!(
            Vec::from_iter(lines.iter().map(Line::number)),
            expected,
            "{filter:?}"
        );
    }
}

#[test]
fn ranks_with_percentiles_and_a_course() {
    let taking = |second, millis| {
        let end = at(second) + SignedDuration::from_millis(millis);
        event(
            second,
            "alice",
            "get",
            json!({"stageTimestamp": end.to_string()}),
        )
    };
    let early = log((0..100).map(|second| taking(second, second + 1)));
    let late = log([event(1000, "bob", "watch", json!({}))]);
    let rankings = [[&early[..], &late], [&late, &early]].map(|files| {
        let top = Top::new(Filter::default(), Dimension::User);
        collect(Interest::Requests, &files, &|entries| top.hear(entries));
        top.ranking(9)
    });
    assert_eq!(rankings[0], rankings[1]);
    let [alice, bob] = &rankings[0].groups[..] else {
        panic!("{rankings:?}");
    };
    for (latency, exact) in alice.latencies.unwrap().into_iter().zip([50, 90, 99, 100]) {
        assert!(
            (exact..=exact * 5 / 4).contains(&latency.as_millis()),
            "{latency:?}"
        );
    }
    assert_eq!(alice.course[..5].iter().sum::<u64>(), 100);
    assert_eq!((bob.latencies, bob.course.last()), (None, Some(&1)));
}
