//! A node's journal, where `oc adm node-logs` and the kubelet's log query look for it.

use std::io::Write;

use jiff::{Span, SpanRelativeTo};
use mgsift_query::Moment;
use mgsift_query::logs::{Journal, Line, Stream, Window};
use regex::RegexBuilder;

use super::Api;
use crate::exchange::{Ending, Refusal, Reply, Request, TEXT};

const HTML: &str = "text/html";

impl Api {
    /// `path` is below the node's `/var/log`.
    pub(super) fn node_log(
        &self,
        node: &str,
        path: &[&str],
        request: &Request,
    ) -> Result<Reply<'_>, Refusal> {
        match path {
            ["journal"] => self.journal(node, request),
            [] if request.parameter("query").is_some() => self.journal(node, request),
            [] => Ok(Reply::whole(
                HTML,
                "<pre>\n<a href=\"journal\">journal</a>\n</pre>\n",
            )),
            // `oc adm inspect` looks here for rotated parts, which are served with their container's log.
            ["pods", _, _] => Ok(Reply::whole(HTML, "<pre>\n</pre>\n")),
            _ => Err(Refusal::not_found(format!(
                "only a node's journal is served, not {}; `mgsift audit` reads the audit logs",
                path.join("/")
            ))),
        }
    }

    /// OpenShift and Kubernetes each have their own name for a parameter.
    fn journal(&self, node: &str, request: &Request) -> Result<Reply<'_>, Refusal> {
        let either = |names: [&'static str; 2]| {
            let stated = names.into_iter().find(|it| request.parameter(it).is_some());
            stated.unwrap_or(names[0])
        };
        let time = |names| {
            let name = either(names);
            let moment = request.parameter(name).map(|it| journal_time(name, it));
            self.resolved(moment.transpose()?)
        };
        let ignores_case = request.parameter("case-sensitive") == Some("false");
        let pattern = request
            .parameter(either(["grep", "pattern"]))
            .map(|pattern| {
                let regex = RegexBuilder::new(pattern)
                    .case_insensitive(ignores_case)
                    .build();
                regex.map_err(|error| Refusal::bad_request(format!("invalid pattern: {error}")))
            });
        let window = Window {
            since: time(["since", "sinceTime"])?,
            until: time(["until", "untilTime"])?,
            tail: request.parsed(either(["tail", "tailLines"]))?,
            pattern: pattern.transpose()?,
        };
        let spell = match request.parameter("output") {
            None | Some("short" | "short-precise") => |line: &Line| line.text.clone(),
            Some("cat") => |line: &Line| {
                let message = line.text.split_once(": ").map(|(_, message)| message);
                message
                    .filter(|_| line.time.is_some())
                    .unwrap_or(&line.text)
                    .to_owned()
            },
            Some(other) => {
                return Err(Refusal::bad_request(format!(
                    "the journal was collected as text, and cannot be shown as {other}; use short or cat"
                )));
            }
        };
        let journal = Journal {
            node: Some(node.into()),
            units: request
                .parameters(either(["unit", "query"]))
                .map(Into::into)
                .collect(),
        };
        let stream = Stream::of_journal(&self.loaded, journal);
        let stream = stream.map_err(|reason| Refusal::not_found(reason.to_string()))?;
        let write =
            move |out: &mut dyn Write| self.write_log(&stream, &window, usize::MAX, out, spell);
        let boots = "--boot is ignored: these are the lines of every boot that was collected.";
        Ok(Reply::stream(TEXT, Ending::Close, write)
            .warning(request.parameter("boot").map(|_| boots)))
    }
}

/// Reads journalctl's ways to say when, as in `-1h`, `2 hours ago` or `2024-10-24 14:42:00`.
fn journal_time(name: &str, text: &str) -> Result<Moment, Refusal> {
    let length = text.strip_prefix('-').or(text.strip_suffix(" ago"));
    let moment = match (text, length) {
        ("now", _) => "0s".parse().ok(),
        ("today", _) => "00:00".parse().ok(),
        (_, Some(length)) => {
            let days = SpanRelativeTo::days_are_24_hours();
            let span = length.parse::<Span>().and_then(|it| it.to_duration(days));
            span.ok().map(Moment::Before)
        }
        _ => text.trim_end_matches(" UTC").parse().ok(),
    };
    moment.ok_or_else(|| {
        Refusal::bad_request(format!(
            "invalid {name}: expected a time such as \"2024-10-24 14:42:00\", or one before the collection such as -1h"
        ))
    })
}
