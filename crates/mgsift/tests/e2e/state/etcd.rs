use serde_json::{Value, json};

use super::{Gather, RULES, assert_holds, assert_says};
use crate::support::{command, run};

const STATUS: &str = "etcd_info/endpoint_status.json";
const ALARMS: &str = "etcd_info/alarm_list.json";

fn log(member: u8) -> String {
    format!("namespaces/openshift-etcd/pods/etcd-master-{member}/etcd/etcd/logs/current.log")
}

/// The sample without its slow disk.
fn sound() -> Gather {
    let gather = Gather::new();
    gather.write(&log(1), gather.read(&log(0)));
    gather.firing([json!({"alertname": "Watchdog"})]);
    gather
}

fn append(gather: &Gather, member: u8, message: &str) {
    let text = gather.read(&log(member));
    gather.write(
        &log(member),
        format!("{text}2025-03-04T10:29:10Z {message}\n"),
    );
}

#[test]
fn a_slow_disk_is_measured_and_told() {
    let answer = Gather::new().json("etcd");
    assert_holds(
        &answer,
        json!({
            "/verdict": "faulty",
            "/findings/0/rule": "etcd-slow-disk",
            "/leader": "master-2",
            "/term": 31,
            "/database/bytes": 900 << 20,
            "/objects/0": {"resource": "events", "count": 21040},
            "/members/1/log/apply_threshold_seconds": 0.2,
            "/members/1/log/slow_applies/count": 52,
            "/members/1/log/slow_applies/long": 21,
            "/members/1/log/slow_fsyncs/seconds": {"p50": 2.2, "p99": 3.4, "max": 3.4},
            "/members/0/log/slow_fsyncs/count": 0,
            "/members/0/log/compaction_seconds/max": 0.3105,
            "/lacking": [],
        }),
    );
    let steps = answer["members"][1]["log"]["slow_applies"]["steps"]
        .as_array()
        .unwrap();
    assert_eq!(steps.iter().filter_map(Value::as_u64).sum::<u64>(), 52);
    let statement = answer["statement"].as_str().unwrap();
    assert_says(
        statement,
        &[
            "needs attention",
            "too slow for etcd member master-1",
            "24 disk syncs",
        ],
    );
}

#[test]
fn only_whole_and_quiet_data_is_sound() {
    type Change = fn(&Gather);
    #[rustfmt::skip]
    let cases: &[(Change, &str, &str)] = &[
        (|_| {}, "sound", "Nothing in this data points to a fault"),
        (|it| it.remove("etcd_info/object_count.json"), "sound", "3 of 3 members passed"),
        (|it| it.remove("etcd_info"), "unproven", "lacks etcd's own status"),
        (|it| it.write(ALARMS, ""), "unproven", "lacks etcd's alarms"),
        (|it| it.write(ALARMS, "Error: context deadline exceeded"), "unproven", "etcd's alarms"),
        (|it| it.edit(STATUS, |all| drop(all.as_array_mut().unwrap().pop())), "unproven", "etcd's statuses"),
        (|it| it.remove(RULES), "unproven", "lacks alerts"),
        (|it| it.remove("namespaces/openshift-etcd/pods"), "unproven", "lacks the members' logs"),
        (|it| it.remove("namespaces/openshift-etcd/core"), "unproven", "lacks the database's quota"),
        (|it| it.remove(&log(2)), "unproven", "lacks the log of master-2"),
        (|it| it.write(&log(2), "2025-03-04T10:29:00Z up\n"), "unproven", "10 minutes or more of the log of master-2"),
        (|it| it.write(&log(2), "2025-03-04T08:00:00Z a\n2025-03-04T09:00:00Z b\n"), "unproven", "the end of the log"),
        (|it| append(it, 0, r#"{"msg":"slow fdatasync","took":"1.5s"}"#), "unsteady", "1 disk sync of over a second"),
        (|it| append(it, 2, "a1a1a1a1a1a1a1a2 became leader at term 31"), "unsteady", "1 election"),
        (|it| it.write(ALARMS, r#"{"alarms":[{"memberID":1,"alarm":1}]}"#), "faulty", "1 alarm was raised"),
        (|it| it.edit(STATUS, |all| all[0]["Status"]["dbSize"] = json!(7u64 << 30)), "faulty", "88% of its"),
        (|it| it.edit(STATUS, |all| all[0]["Status"]["leader"] = json!(0)), "faulty", "no agreed leader"),
        (|it| it.edit("etcd_info/endpoint_health.json", |all| all[0]["health"] = json!(false)), "faulty", "2 of 3 members passed"),
        (|it| it.edit("etcd_info/endpoint_health.json", |all| all[0] = json!({"endpoint": "https://10.0.0.10:2379", "error": "Active Alarm(s): NOSPACE "})), "faulty", "NOSPACE alarm is raised. At the collection (2025-03-04 10:30 UTC), 2 of 3"),
        (|it| it.edit("etcd_info/endpoint_health.json", |all| all[2]["health"] = json!(false)), "faulty", "the leader was one that failed"),
        (|it| it.firing([json!({"alertname": "etcdMembersDown"})]), "faulty", "Alert etcdMembersDown is firing"),
    ];
    for (change, verdict, phrase) in cases {
        let gather = sound();
        change(&gather);
        let answer = gather.json("etcd");
        let statement = answer["statement"].as_str().unwrap();
        assert_says(statement, &[phrase]);
        assert_eq!(answer["verdict"], *verdict, "{statement}");
        assert_eq!(statement.starts_with("Nothing"), *verdict == "sound");
    }
}

#[test]
fn a_start_is_no_election_and_a_hand_over_is_orderly() {
    let gather = sound();
    append(
        &gather,
        0,
        "raft.node: a1a1a1a1a1a1a1a0 elected leader b7 at term 29",
    );
    append(
        &gather,
        2,
        "a1a1a1a1a1a1a1a2 [term 30] received MsgTimeoutNow from b7 and starts an election",
    );
    append(&gather, 2, "a1a1a1a1a1a1a1a2 became leader at term 31");
    // A copy of a log counts once.
    gather.write(&log(0).replace("current", "previous"), gather.read(&log(0)));
    assert_holds(
        &gather.json("etcd"),
        json!({
            "/verdict": "sound",
            "/elections/count": 1,
            "/elections/terms/0/leader": "b7",
            "/elections/terms/0/beginning": "before-the-logs",
            "/elections/terms/1/beginning": "hand-over",
            "/elections/terms/1/first_seen_at": "2025-03-04T10:10:00Z",
            "/members/0/log/slow_applies/count": 2,
        }),
    );

    let unlisted = sound();
    unlisted.remove("etcd_info");
    append(&unlisted, 2, "a1a1a1a1a1a1a1a2 became leader at term 31");
    assert_holds(
        &unlisted.json("etcd"),
        json!({"/elections/terms/0/leader": "master-2"}),
    );

    for term in 32..100 {
        append(
            &gather,
            0,
            &format!("raft.node: a1a1a1a1a1a1a1a0 elected leader b7 at term {term}"),
        );
    }
    let answer = gather.json("etcd");
    assert_eq!(answer["elections"]["truncated"], true);
    assert_says(
        answer["statement"].as_str().unwrap(),
        &["needs attention", "at least"],
    );
}

#[test]
fn percentiles_of_a_lone_text_log_are_as_close_as_they_claim() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut took = Vec::from_iter((0..3000).map(|_| 0.1 / (0.01 + 0.99 * random.f64())));
    let mut text = String::new();
    for (position, seconds) in took.iter().enumerate() {
        let time = format!(
            "2020-06-01 {:02}:{:02}:00.000000",
            position / 180,
            position / 3 % 60
        );
        let took = if *seconds < 1.0 {
            format!("{}ms", seconds * 1000.0)
        } else {
            format!("{seconds}s")
        };
        text += &format!(
            "{time} W | etcdserver: read-only range request \"key:\\\"/a\\\" \" with result \"size:6\" took too long ({took}) to execute\n"
        );
    }
    text += "2020-06-01 17:00:00.000000 W | wal: sync duration of 1.5s, expected less than 1s\n";
    text +=
        "2020-06-01 17:00:01.000000 I | mvcc: finished scheduled compaction at 7 (took 1.25s)\n";
    let answer = run(
        command().args(["etcd", "-o", "json", "--from", "-"]),
        text.as_bytes(),
    )
    .json();
    assert_holds(
        &answer,
        json!({
            "/members/0/log/slow_applies/count": 3000,
            "/members/0/log/slow_applies/long": took.iter().filter(|it| **it >= 1.0).count(),
            "/members/0/log/slow_fsyncs/seconds/max": 1.5,
            "/members/0/log/compaction_seconds/max": 1.25,
        }),
    );
    let slow = &answer["members"][0]["log"]["slow_applies"];
    took.sort_by(f64::total_cmp);
    for (name, rank, error) in [
        ("p50", 1500, 0.07),
        ("p99", 2970, 0.07),
        ("max", 3000, 1e-6),
    ] {
        let given = slow["seconds"][name].as_f64().unwrap();
        assert!(
            (given / took[rank - 1] - 1.0).abs() <= error,
            "{name}: {given}"
        );
    }
    let steps = slow["steps"].as_array().unwrap();
    assert_eq!(steps.iter().filter_map(Value::as_u64).sum::<u64>(), 3000);
}
