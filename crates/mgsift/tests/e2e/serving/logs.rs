//! The logs of containers and nodes.

use super::{PODS, serve, shop};
use crate::digging::stamped;

#[test]
fn logs_take_their_options() {
    let server = serve(&shop());
    let journal = "/api/v1/nodes/worker-0/proxy/logs";
    let last = "\tat \\x1b[2Jfour\n";
    for (path, expected) in [
        (
            "web-0/log",
            &*format!("one\ntwo\nconnecting as REDACTED\n{last}"),
        ),
        ("web-0/log?container=main&tailLines=1", last),
        ("web-0/log?tailLines=0", ""),
        ("web-0/log?sinceSeconds=120", last),
        ("web-0/log?sinceTime=2024-05-02T11:31:00Z", last),
        ("web-0/log?limitBytes=6", "one\ntw"),
        (
            "db/log?timestamps=true&follow=true",
            "2024-05-02T11:50:00.000000000Z done\n",
        ),
        ("db/log?previous=true", "crashed\n"),
    ] {
        assert_eq!(
            server.get(&format!("{PODS}/{path}")).body,
            expected,
            "{path}"
        );
    }
    for (path, expected) in [
        ("journal?output=cat", "Starting\nPulling\nSyncing\n"),
        (
            "journal?output=cat&unit=kubelet&query=kubelet",
            "Starting\nSyncing\n",
        ),
        (
            "journal?output=cat&since=-90m&until=20+minutes+ago",
            "Pulling\n",
        ),
        (
            "journal?output=cat&since=2024-05-02+10:30:00&tail=1",
            "Syncing\n",
        ),
        (
            "journal?output=cat&grep=st.rt&case-sensitive=false",
            "Starting\n",
        ),
        (
            "?query=crio",
            "May 02 11:00:00.000000 worker-0 crio[1]: Pulling\n",
        ),
    ] {
        assert_eq!(
            server.get(&format!("{journal}/{path}")).body,
            expected,
            "{path}"
        );
    }
    for (path, status, message) in [
        (format!("{PODS}/web-1/log"), 400, "was not collected"),
        (
            format!("{PODS}/web-0/log?previous=true"),
            400,
            "has never restarted",
        ),
        (
            format!("{PODS}/web-0/log?container=other"),
            400,
            "container other is not valid for pod web-0",
        ),
        (
            format!("{PODS}/web-0/log?tailLines=-1"),
            400,
            "invalid tailLines",
        ),
        (
            format!("{journal}/journal?unit=sshd"),
            404,
            "No journal of sshd on worker-0 was collected",
        ),
        (
            format!("{journal}/journal?since=soon"),
            400,
            "invalid since",
        ),
        (
            format!("{journal}/..%2F..%2Fetc/passwd"),
            404,
            "only a node's journal is served",
        ),
    ] {
        let response = server.get(&path);
        assert!(
            response.status == status && response.body.contains(message),
            "{path}: {response:?}"
        );
    }
}

#[test]
fn a_long_log_is_served_as_the_logs_command_prints_it() {
    // Wherever a batch ends, some secret is named on one side and stands on the other.
    let lines = |range: std::ops::Range<usize>| {
        let entry = |number: usize| {
            let time = format!("11:{:02}:{:02}", number / 600, number / 10 % 60);
            stamped(&[
                (&time, "- name: API_TOKEN"),
                (&time, &format!("  value: hush{number}Kq7Zx9Wp")),
            ])
        };
        String::from_iter(range.map(entry))
    };
    let gather = shop().log("web-1", "rotated/0.log.1", lines(0..1500)).log(
        "web-1",
        "current.log",
        lines(1000..2500),
    );
    let server = serve(&gather);
    for (query, flag, count) in [("", "", 5000), ("tailLines=3001", " --tail=3001", 3001)] {
        let served = server
            .get(&format!("{PODS}/web-1/log?timestamps=true&{query}"))
            .body;
        assert!(
            served == gather.run(&format!("logs web-1 --timestamps{flag}")).stdout,
            "{query}"
        );
        assert_eq!(
            (served.lines().count(), served.matches("hush").count()),
            (count, 0)
        );
    }
}
