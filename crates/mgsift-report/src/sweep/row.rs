//! Rows from reports, fresh or saved.

use std::collections::BTreeMap;
use std::io::BufRead;

use mgsift_encoding::{Encoding, Reader};
use serde::Deserialize;
use serde_json::Value;

use super::{Hit, Row, Status};
use crate::json::{Outcome, ProblemKind, Report, SCHEMA_VERSION, State};

impl Row {
    pub fn new(input: String, report: &Report) -> Self {
        let mut hits: Vec<Hit> = Vec::new();
        for finding in report
            .findings
            .iter()
            .filter(|finding| finding.state == State::Active)
        {
            match hits.iter_mut().find(|hit| hit.rule == finding.rule) {
                Some(hit) => hit.severity = hit.severity.max(finding.severity),
                None => hits.push(Hit {
                    rule: finding.rule.clone(),
                    severity: finding.severity,
                    title: finding.title.clone(),
                }),
            }
        }
        let damage = report
            .problems
            .iter()
            .find(|problem| problem.kind != ProblemKind::Notice);
        let crash = report
            .checks
            .iter()
            .find(|check| check.outcome == Outcome::Failed);
        let problem = (damage.map(|damage| format!("{}: {}", damage.file, damage.message)))
            .or(crash.map(|check| format!("check {} did not complete", check.rule)));
        Self {
            schema_version: SCHEMA_VERSION,
            input,
            status: if problem.is_some() {
                Status::Damaged
            } else {
                Status::Analysed
            },
            problem,
            version: report.cluster.version.clone(),
            platform: report.cluster.platform.clone(),
            collected_at: report.cluster.collected_at,
            hits,
            matches: BTreeMap::new(),
            checks: report
                .checks
                .iter()
                .map(|check| (check.rule.clone(), check.outcome))
                .collect(),
        }
    }

    pub fn unreadable(input: String, reason: String) -> Self {
        Self {
            schema_version: SCHEMA_VERSION,
            input,
            status: Status::Unreadable,
            problem: Some(reason),
            version: None,
            platform: None,
            collected_at: None,
            hits: Vec::new(),
            matches: BTreeMap::new(),
            checks: BTreeMap::new(),
        }
    }

    /// Forgets the checks that `keep` refuses.
    pub fn retain_checks(&mut self, keep: impl Fn(&str) -> bool) {
        self.hits.retain(|hit| keep(&hit.rule));
        self.checks.retain(|rule, _| keep(rule));
    }
}

/// Whether a file that starts so holds saved reports or rows, even with their keys sorted.
pub fn is_saved(head: &[u8]) -> bool {
    let (encoding, mark) = Encoding::of(head);
    let (head, _) = encoding.decode(&head[mark..]);
    let opening: Vec<u8> = head
        .bytes()
        .filter(|byte| !byte.is_ascii_whitespace())
        .take(32)
        .collect();
    let opening = opening.strip_prefix(b"[").unwrap_or(&opening);
    [
        r#"{"schema_version":"#,
        r#"{"checks":"#,
        r#"{"cluster":{"#,
        r#"{"clusters":{"#,
    ]
    .iter()
    .any(|start| opening.starts_with(start.as_bytes()))
}

/// Reads a run of JSON values, one at a time: reports, rows, whole sweeps, or arrays of them.
/// What cannot be read becomes an unreadable row.
pub fn read_saved(name: &str, mut saved: impl BufRead) -> Vec<Row> {
    let (encoding, mark) = Encoding::of(saved.fill_buf().unwrap_or_default());
    saved.consume(mark);
    let saved = Reader::new(saved, encoding);
    let mut rows = Vec::new();
    for value in serde_json::Deserializer::from_reader(saved).into_iter::<Value>() {
        let values = match value {
            Ok(Value::Array(values)) => values,
            Ok(mut value) => match value.get_mut("inputs").map(Value::take) {
                Some(Value::Array(values)) => values,
                _ => vec![value],
            },
            Err(error) => {
                let reason =
                    format!("the saved JSON breaks off, and what follows is lost: {error}");
                rows.push(Row::unreadable(numbered(name, rows.len()), reason));
                break;
            }
        };
        for value in values {
            let name = numbered(name, rows.len());
            rows.push(
                saved_row(&name, &value).unwrap_or_else(|reason| Row::unreadable(name, reason)),
            );
        }
    }
    rows
}

fn numbered(name: &str, earlier: usize) -> String {
    match earlier {
        0 => name.to_owned(),
        _ => format!("{name}#{}", earlier + 1),
    }
}

fn saved_row(name: &str, value: &Value) -> Result<Row, String> {
    let invalid = |error| format!("it is not a report of mgsift: {error}");
    match value.get("schema_version").and_then(Value::as_u64) {
        Some(version) if version != u64::from(SCHEMA_VERSION) => Err(format!(
            "its schema_version is {version}, and this mgsift reads {SCHEMA_VERSION}"
        )),
        _ if value.get("hits").is_some() => Row::deserialize(value).map_err(invalid),
        _ => {
            let report = Report::deserialize(value).map_err(invalid)?;
            // A report names its input only where it cites it.
            let cited = report
                .findings
                .iter()
                .flat_map(|finding| &finding.evidence)
                .map(|evidence| evidence.input.as_str());
            let input = cited
                .chain(report.problems.iter().map(|problem| problem.input.as_str()))
                .find(|input| !matches!(*input, "" | "-"));
            Ok(Row::new(input.unwrap_or(name).to_owned(), &report))
        }
    }
}
