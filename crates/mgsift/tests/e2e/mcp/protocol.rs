//! Starting, listing, failing and ending.

use std::process::Command;

use serde_json::json;

use super::{Client, column, gather, log};
use crate::support::{mgsift, root, run};

#[test]
fn every_tool_is_read_only_and_has_both_schemas() {
    let mut client = Client::start(["testdata/lab/healthy.tar.gz"]);
    let tools = client.request("tools/list", json!({}))["result"]["tools"].take();
    let names = "diagnose why status get logs grep errors timeline changes audit etcd upgrade-check explain";
    assert_eq!(
        json!(column(&tools, "name")),
        json!(Vec::from_iter(names.split(' ')))
    );
    let reference = std::fs::read_to_string(root().join("docs/mcp.md")).unwrap();
    for tool in tools.as_array().unwrap() {
        let hints = &tool["annotations"];
        assert!(
            hints["readOnlyHint"] == true && hints["openWorldHint"] == false,
            "{tool}"
        );
        assert!(
            tool["outputSchema"]["properties"]["data"].is_object(),
            "{tool}"
        );
        let start = format!("| `{}` |", tool["name"].as_str().unwrap());
        let row = reference
            .lines()
            .find(|line| line.starts_with(&start))
            .unwrap();
        for (name, argument) in tool["inputSchema"]["properties"].as_object().unwrap() {
            assert!(
                argument["type"].is_string() && argument["description"].is_string(),
                "{name}"
            );
            let is_listed =
                row.contains(&format!("`{name}`")) || name == "limit" || name == "cursor";
            assert!(is_listed, "{name} is not in {row}");
        }
    }
    let end = client.finish();
    assert_eq!((end.code, &*end.stdout, &*end.stderr), (0, "", ""));
}

#[test]
fn bad_requests_get_errors_and_leave_it_serving() {
    let input = gather(&[log(["hello".into()])]);
    let outside = gather(&[log(["goodbye".into()])]);
    let mut client = Client::start([input.path()]);
    for (tool, arguments, complaint) in [
        (
            "logs",
            json!({"target": "db", "from": outside.path()}),
            "unknown field `from`",
        ),
        ("logs", json!({"target": outside.path()}), "has no logs"),
        ("logs", json!({}), "give a `target`"),
        (
            "logs",
            json!({"target": "db", "since": "soon"}),
            "bad `since`",
        ),
        (
            "logs",
            json!({"target": "node/a", "previous": true}),
            "`previous` are for pods",
        ),
        (
            "get",
            json!({"resource": "../../etc/passwd"}),
            "expected TYPE",
        ),
        ("get", json!({}), "missing field `resource`"),
        ("grep", json!({"pattern": "("}), "`fixed` takes"),
        (
            "grep",
            json!({"pattern": "x".repeat(100_000)}),
            "longer than",
        ),
        (
            "timeline",
            json!({"since": "1m", "until": "1h"}),
            "later than `until`",
        ),
        ("audit", json!({}), "gather_audit_logs"),
        ("explain", json!({"rule": "quorum"}), "etcd-quorum-lost"),
    ] {
        let error = client.try_call(tool, arguments).unwrap_err();
        assert!(error.contains(complaint), "{error}");
    }
    client.send("not JSON");
    assert_eq!(
        client.request("tools/call", json!({"name": "cat"}))["error"]["code"],
        -32602
    );
    let logs = json!({"name": "logs", "arguments": {"target": "db"}});
    (0..20).for_each(|_| client.post("tools/call", logs.clone()));
    for _ in 0..20 {
        assert_eq!(
            client.receive()["result"]["structuredContent"]["data"]["lines"][0]["text"],
            "hello"
        );
    }
}

#[cfg(unix)]
#[test]
fn it_speaks_while_the_input_loads() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(
        Command::new("mkfifo")
            .arg(&pipe)
            .status()
            .unwrap()
            .success()
    );
    // Nothing is in the pipe yet, so the load cannot have ended.
    let mut client = Client::start([&pipe]);
    client.post("tools/call", json!({"name": "diagnose"}));
    assert!(client.request("tools/list", json!({}))["result"]["tools"].is_array());
    let archive = std::fs::read(root().join("testdata/lab/selector-downgrade.tar.gz")).unwrap();
    std::fs::write(&pipe, &archive[..archive.len() - 2000]).unwrap();
    let diagnosis = client.receive()["result"]["structuredContent"].take();
    assert!(diagnosis["data"]["sections"]["problems"] != 0);
    let pods = client.call("get", json!({"resource": "namespaces"}));
    assert!(
        pods["notes"].to_string().contains("The input is damaged"),
        "{pods}"
    );
}

#[test]
fn an_unusable_input_is_named_at_the_start_or_by_each_tool() {
    let aliases = ["/dev/stdin"].into_iter().filter(|_| cfg!(unix));
    for input in aliases.chain(["-"]) {
        let run = mgsift(["mcp", input]);
        assert!(
            run.code == 2 && run.stderr.contains("carries the protocol"),
            "{run:?}"
        );
    }
    let missing = mgsift(["mcp", "no-such-archive.tar.gz"]);
    assert!(
        missing.code == 2
            && missing.stdout.is_empty()
            && missing.stderr.contains("no-such-archive")
    );

    let empty = tempfile::Builder::new().prefix("globex").tempdir().unwrap();
    let mut client = Client::start(
        ["--redact-word", "globex"]
            .into_iter()
            .chain(empty.path().to_str()),
    );
    let error = client.try_call("status", json!({})).unwrap_err();
    assert!(
        error.contains("is empty") && !error.contains("globex"),
        "{error}"
    );
    let end = client.finish();
    assert!(end.code == 2 && end.stderr.contains("is empty"), "{end:?}");
}

#[test]
#[ignore = "needs the packages of requirements.txt, for the Python in MGSIFT_MCP_PYTHON"]
fn the_official_client_calls_every_tool_and_validates_the_results() {
    let python = std::env::var_os("MGSIFT_MCP_PYTHON").unwrap_or("python3".into());
    let mut script = Command::new(python);
    script
        .current_dir(root())
        .arg("crates/mgsift/tests/e2e/mcp/official_client.py");
    let run = run(script.arg(env!("CARGO_BIN_EXE_mgsift")), b"");
    assert_eq!(
        (run.code, run.stdout.trim()),
        (0, "13 tools\n13 tools"),
        "{}",
        run.stderr
    );
}
