use super::{Gather, column, lab, stamped};
use crate::support::mgsift;

fn shop() -> Gather {
    let event = |time: &str| {
        format!(
            "type: Warning, reason: BackOff, message: backing off, count: 2, involvedObject: {{kind: Pod, name: db, namespace: shop}}, lastTimestamp: '2024-05-02T{time}Z'"
        )
    };
    let status = "status: {containerStatuses: [{name: main, restartCount: 3, state: {running: {startedAt: '2024-05-02T11:31:00Z'}}, \
        lastState: {terminated: {exitCode: 137, reason: OOMKilled, finishedAt: '2024-05-02T11:30:00Z'}}}]}";
    Gather::new()
        .list(
            "Event",
            &[
                ("name: a", &event("10:00:00")),
                ("name: b", &event("10:05:00")),
                ("name: c", &event("11:50:00")),
            ],
        )
        .list("Pod", &[("name: db", status)])
        .log(
            "db",
            "current.log",
            stamped(&[("11:40:00", "successfully acquired lease shop/db")]),
        )
}

#[test]
fn orders_filters_and_collapses() {
    let gather = shop();
    for (filter, times) in [
        ("--since 1d", "10:00 11:30 11:31 11:40 11:50"),
        ("--since 25m", "11:40 11:50"),
        ("--until 11:30", "10:00 11:30"),
        ("--since 2024-05-02T10:03:00Z --until 1h", "10:05"),
        ("--around 11:35", "11:30 11:31 11:40"),
        ("--around 30m --window 10s", "11:30"),
        ("--warnings", "10:00 11:30 11:50"),
        ("-n other", ""),
    ] {
        let run = gather.run(&format!(
            "timeline --category event,restart,leader {filter}"
        ));
        let found: Vec<&str> = run.stdout.lines().map(|line| &line[11..16]).collect();
        assert_eq!(
            (run.code, found.join(" ").as_str()),
            (0, times),
            "{filter}: {run:?}"
        );
    }
    let run = gather.run("timeline --until 11:00");
    assert!(
        run.stdout
            .contains("Pod shop/db  BackOff: backing off (×4 until 10:05:00)"),
        "{run:?}"
    );
    assert!(
        run.stderr.contains("Not collected: cluster operators"),
        "{run:?}"
    );
    assert_eq!(gather.run("timeline --since 5m --until 1h").code, 2);
}

#[test]
fn tells_the_story_of_a_downgrade() {
    let json = mgsift([
        "timeline",
        "--from",
        &lab("selector-downgrade"),
        "-o",
        "json",
    ])
    .json();
    let messages = column(&json["entries"], "message");
    let position = |start: &str| {
        messages
            .iter()
            .position(|message| message.starts_with(start))
            .expect(start)
    };
    let story = [
        "The install of 4.11.0 completed",
        "The update from 4.11.0 to 4.10.18 started",
        "Degraded=True",
        "ccm-downgrade-selector began",
        "Failing=True",
    ];
    assert!(story.map(position).is_sorted(), "{messages:#?}");
}

#[test]
fn a_window_shows_no_time_outside_it() {
    let event = |first: &str, last: &str| {
        format!(
            "reason: At{}, count: 9, firstTimestamp: '2024-05-02T{first}Z', lastTimestamp: '2024-05-02T{last}Z'",
            &last[3..5]
        )
    };
    let (ends, goes_on) = (event("10:00:00", "11:33:00"), event("10:30:00", "11:50:00"));
    let gather = Gather::new().list("Event", &[("name: a", &ends), ("name: b", &goes_on)]);
    let run = gather.run("timeline --category event --around 11:35");
    let times: Vec<&str> = run.stdout.lines().map(|line| &line[11..16]).collect();
    assert_eq!(times, ["11:30", "11:33"], "{run:?}");
    assert!(
        (run.stdout).ends_with("At33 (×9 from 2024-05-02 10:00:00 until 11:33:00)\n"),
        "{run:?}"
    );
}

#[test]
fn tells_each_etcd_term_once_from_any_members_log() {
    let log = |pod| format!("namespaces/openshift-etcd/pods/{pod}/etcd/etcd/logs/current.log");
    let follower = stamped(&[
        ("10:00:00", "raft.node: a1 elected leader c3 at term 7"),
        (
            "11:00:01",
            "raft.node: a1 changed leader from c3 to b2 at term 8",
        ),
        ("11:30:00", "raft.node: a1 elected leader b2 at term 8"),
    ]);
    let leader = stamped(&[("11:00:00", "b2 became leader at term 8")]);
    let gather = Gather::new()
        .file(&log("a"), follower)
        .file(&log("b"), leader);
    let json = gather.run("timeline --category leader -o json").json();
    assert_eq!(
        column(&json["entries"], "message"),
        [
            "etcd member c3 became leader at term 7",
            "etcd member b2 became leader at term 8"
        ]
    );
    assert_eq!(json["entries"][1]["time"], "2024-05-02T11:00:00Z");
}
