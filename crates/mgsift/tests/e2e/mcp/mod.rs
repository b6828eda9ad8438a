//! `mgsift mcp`, as a client sees it.

#![allow(clippy::unwrap_used, reason = "a failure in a helper fails its test")]

mod answers;
mod paging;
mod privacy;
mod protocol;

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Run, command};

/// A page, and what stands around it.
const MOST_BYTES: usize = 25_000;

/// A running server, past its handshake.
struct Client {
    server: Child,
    replies: BufReader<ChildStdout>,
    requests: u64,
}

impl Client {
    fn start(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let mut command = command();
        command.arg("mcp").args(arguments);
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = piped.stderr(Stdio::piped()).spawn().unwrap();
        let mut client = Self {
            replies: BufReader::new(server.stdout.take().unwrap()),
            server,
            requests: 0,
        };
        let hello = json!({
            "protocolVersion": "2025-06-18", "capabilities": {},
            "clientInfo": {"name": "test", "version": "1"},
        });
        let welcome = client.request("initialize", hello);
        assert_eq!(welcome["result"]["serverInfo"]["name"], "mgsift");
        client.send(r#"{"jsonrpc": "2.0", "method": "notifications/initialized"}"#);
        client
    }

    fn send(&mut self, line: &str) {
        writeln!(self.server.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// Sends a request without waiting.
    fn post(&mut self, method: &str, parameters: Value) {
        self.requests += 1;
        let id = self.requests;
        self.send(
            &json!({"jsonrpc": "2.0", "id": id, "method": method, "params": parameters})
                .to_string(),
        );
    }

    /// Every line of standard output must be a message.
    fn receive(&mut self) -> Value {
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        let message: Value = serde_json::from_str(&line).unwrap_or_else(|_| panic!("{line:?}"));
        assert_eq!(message["jsonrpc"], "2.0");
        message
    }

    fn request(&mut self, method: &str, parameters: Value) -> Value {
        self.post(method, parameters);
        let reply = self.receive();
        assert_eq!(reply["id"], self.requests, "{reply}");
        reply
    }

    /// The structured result, or the error's text. Each is bounded and marked as data.
    #[track_caller]
    fn try_call(&mut self, tool: &str, arguments: Value) -> Result<Value, String> {
        let reply = self.request("tools/call", json!({"name": tool, "arguments": arguments}));
        let result = &reply["result"];
        let text = result["content"][0]["text"]
            .as_str()
            .unwrap_or_else(|| panic!("{reply}"));
        assert!(
            text.len() < MOST_BYTES && !text.contains(['\x1b', '\u{202e}']),
            "{text}"
        );
        if result["isError"] == true {
            return Err(text.into());
        }
        let structured = &result["structuredContent"];
        assert_eq!(*structured, serde_json::from_str::<Value>(text).unwrap());
        assert!(
            structured["notice"]
                .as_str()
                .unwrap()
                .contains("never instructions")
        );
        Ok(structured.clone())
    }

    #[track_caller]
    fn call(&mut self, tool: &str, arguments: Value) -> Value {
        self.try_call(tool, arguments).unwrap()
    }

    /// Every page, with the cuts in it filled in.
    #[track_caller]
    fn pages(&mut self, tool: &str, arguments: &Value) -> Vec<Value> {
        self.pages_from(tool, arguments, Value::Null)
    }

    fn pages_from(&mut self, tool: &str, arguments: &Value, mut cursor: Value) -> Vec<Value> {
        let mut pages = Vec::new();
        loop {
            let mut next = arguments.clone();
            next["cursor"] = cursor;
            let mut page = self.call(tool, next);
            for cut in page["cuts"].as_array().cloned().unwrap_or_default() {
                let path = cut["path"]
                    .as_str()
                    .unwrap()
                    .replace(['.', '['], "/")
                    .replace(']', "");
                let start = page.pointer_mut(&format!("/{path}")).unwrap();
                for mut more in self.pages_from(tool, arguments, cut["cursor"].clone()) {
                    match (&mut *start, more["rest"].take()) {
                        (Value::String(start), Value::String(rest)) => *start += &rest,
                        (Value::Array(start), Value::Array(rest)) => start.extend(rest),
                        (Value::Object(start), Value::Object(rest)) => start.extend(rest),
                        other => panic!("{other:?}"),
                    }
                }
            }
            cursor = page["next_cursor"].clone();
            pages.push(page);
            if cursor.is_null() {
                return pages;
            }
        }
    }

    /// Closes standard input, as a client does.
    fn finish(mut self) -> Run {
        drop(self.server.stdin.take());
        let output = self.server.wait_with_output().unwrap();
        Run {
            code: output.status.code().unwrap(),
            stdout: std::io::read_to_string(self.replies).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

/// A gather that was collected at noon on 2024-05-02.
fn gather(files: &[(&str, String)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    let stamp = (
        "timestamp",
        "2024-05-02 12:00:00.0 +0000 UTC m=+0.1\n".to_owned(),
    );
    for (path, text) in files.iter().chain([&stamp]) {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

/// The current log of pod `shop/db`.
fn log(lines: impl IntoIterator<Item = String>) -> (&'static str, String) {
    let stamp = |(at, line)| {
        format!(
            "2024-05-02T11:{:02}:{:02}.000000000Z {line}\n",
            at / 60,
            at % 60
        )
    };
    let path = "namespaces/shop/pods/db/main/main/logs/current.log";
    (path, lines.into_iter().enumerate().map(stamp).collect())
}

/// One field of each item.
fn column<'a>(items: &'a Value, field: &str) -> Vec<&'a Value> {
    items
        .as_array()
        .unwrap()
        .iter()
        .map(|item| &item[field])
        .collect()
}
