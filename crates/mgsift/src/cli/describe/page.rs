//! One description as text. Its state comes first, and its events and findings last.

use std::io::{self, Write};

use jiff::Timestamp;
use mgsift_diagnosis::Finding;
use mgsift_index::{Clock, Object, Presence, kinds};
use mgsift_overview::certificates;
use mgsift_query::description::{Description, Owner};
use mgsift_query::events;
use mgsift_query::jsonpath::text_of;
use mgsift_query::manifest::manifest;
use mgsift_query::resource::Resource;
use mgsift_query::selection::Group;
use mgsift_query::table::{self, Extras, Table, age};
use mgsift_report::aligned;
use serde_json::Value;

use super::{Context, sections};
use crate::cli::encoding;
use crate::cli::lookup::write_table;

/// It repeats the whole object.
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
const CONTAINER_STATUSES: [&str; 3] = [
    "initContainerStatuses",
    "containerStatuses",
    "ephemeralContainerStatuses",
];

pub(super) type Rows = Vec<Vec<String>>;

pub(super) fn write(
    out: &mut dyn Write,
    context: &Context<'_>,
    description: &Description<'_>,
) -> io::Result<()> {
    let object = description.object;
    let page = Page {
        context,
        description,
        manifest: manifest(object, context.masking),
        now: context.index.clock().and_then(Clock::collected_at),
    };
    let aligned = |rows: Rows| String::from_iter(aligned(&rows).map(|line| line + "\n"));
    write_table(out, &page.identity())?;
    section(out, "Conditions", &aligned(page.conditions()))?;
    section(out, "Summary", &aligned(page.table(&[object])))?;
    section(out, "Containers", &aligned(page.containers()))?;
    if let Some(allocated) = &description.allocated {
        let text = aligned(sections::allocated(allocated)) + &allocated.note;
        section(out, "Allocated resources", &text)?;
    }
    let held = context.certificates(object);
    let lines = held
        .iter()
        .flat_map(|it| sections::certificates(it, page.now));
    section(
        out,
        "Certificates",
        &aligned(lines.map(|it| vec![it]).collect()),
    )?;
    section(out, "Labels", &aligned(page.pairs("labels", "=")))?;
    section(
        out,
        "Annotations",
        &aligned(page.pairs("annotations", ": ")),
    )?;
    for (title, mut content) in page.content() {
        if !held.is_empty() {
            abridge_certificates(&mut content);
        }
        section(out, &title, &encoding::yaml(&content))?;
    }
    section(out, "Pods", &aligned(page.table(&description.pods)))?;
    section(out, "Events", &aligned(page.events()))?;
    section(out, "Findings", &aligned(page.findings()))
}

/// Their own section has them decoded.
fn abridge_certificates(value: &mut Value) {
    match value {
        Value::String(text) => {
            if let Some(short) = certificates::abridged(text) {
                *text = short;
            }
        }
        Value::Array(items) => items.iter_mut().for_each(abridge_certificates),
        Value::Object(fields) => fields.values_mut().for_each(abridge_certificates),
        _ => {}
    }
}

fn section(out: &mut dyn Write, title: &str, text: &str) -> io::Result<()> {
    if !text.is_empty() {
        writeln!(out, "{}:", mgsift_report::printable(title))?;
    }
    text.lines()
        .try_for_each(|line| writeln!(out, "{}", format!("  {line}").trim_end()))
}

struct Page<'a> {
    context: &'a Context<'a>,
    description: &'a Description<'a>,
    manifest: Value,
    now: Option<Timestamp>,
}

impl Page<'_> {
    fn identity(&self) -> Rows {
        let (object, metadata) = (self.description.object, &self.manifest["metadata"]);
        let moment = |time: Timestamp| match self.now {
            Some(now) if time <= now => {
                format!("{time} ({} before collection)", age(Some(time), self.now))
            }
            _ => time.to_string(),
        };
        let kind = match text(&self.manifest["apiVersion"]).as_str() {
            "" => object.kind().to_string(),
            version => format!("{} ({version})", object.kind()),
        };
        let fields = [
            ("Name:", vec![object.name().into()]),
            ("Namespace:", vec![object.namespace().into()]),
            ("Kind:", vec![kind]),
            (
                "Source:",
                vec![format!(
                    "{}:{}",
                    object.source().path,
                    self.description.line
                )],
            ),
            ("Created:", Vec::from_iter(object.created_at().map(moment))),
            (
                "Deletion due:",
                Vec::from_iter(object.deleted_at().map(moment)),
            ),
            (
                "Finalizers:",
                items(&metadata["finalizers"]).map(text).collect(),
            ),
            (
                "Owners:",
                self.description.owners.iter().map(owner).collect(),
            ),
        ];
        let filled = fields
            .into_iter()
            .filter(|(_, values)| values.iter().any(|it| !it.is_empty()));
        filled
            .flat_map(|(label, values)| with_lines(vec![label.into()], &values.join("\n")))
            .collect()
    }

    fn pairs(&self, field: &str, sign: &str) -> Rows {
        let pairs = self.manifest["metadata"][field].as_object();
        let shown = (pairs.into_iter().flatten()).filter(|(key, _)| *key != LAST_APPLIED);
        shown
            .flat_map(|(key, value)| with_lines(Vec::new(), &format!("{key}{sign}{}", text(value))))
            .collect()
    }

    /// The top-level fields, less what has a section of its own.
    fn content(&self) -> Vec<(String, Value)> {
        let mut rest = self.manifest.as_object().cloned().unwrap_or_default();
        rest.retain(|key, _| !matches!(key.as_str(), "apiVersion" | "kind" | "metadata"));
        if let Some(Value::Object(status)) = rest.get_mut("status") {
            let is_pod = *self.description.object.kind() == kinds::POD;
            status.retain(|key, value| {
                let tabulated =
                    key == "conditions" || (is_pod && CONTAINER_STATUSES.contains(&key.as_str()));
                !(tabulated && value.is_array() && items(value).all(Value::is_object))
            });
        }
        let (sections, scalars): (Vec<_>, Vec<_>) = rest
            .into_iter()
            .partition(|(_, value)| value.is_object() || value.is_array());
        let sections = sections
            .into_iter()
            .chain([("fields".into(), Value::from_iter(scalars))]);
        let capitalised = |mut key: String| {
            key.get_mut(..1)
                .into_iter()
                .for_each(str::make_ascii_uppercase);
            key
        };
        sections
            .filter(|(_, value)| value.as_object().is_none_or(|fields| !fields.is_empty()))
            .map(|(key, value)| (capitalised(key), value))
            .collect()
    }

    /// Objects of one kind, as `get` lists them.
    fn table(&self, objects: &[&Object]) -> Rows {
        let Some(first) = objects.first() else {
            return Rows::new();
        };
        let Context { index, masking, .. } = *self.context;
        let group = Group {
            resource: Resource::of(index, first.kind().clone()),
            objects: objects.into(),
        };
        let extras = Extras {
            namespace: first.namespace() != self.description.object.namespace(),
            ..Extras::default()
        };
        let Table { headers, rows } = table::table(index, &group, &extras, masking);
        std::iter::once(headers).chain(rows).collect()
    }

    fn containers(&self) -> Rows {
        if *self.description.object.kind() != kinds::POD {
            return Rows::new();
        }
        let rows = CONTAINER_STATUSES.iter().flat_map(|list| {
            items(&self.manifest["status"][list]).flat_map(move |status| {
                let init = if list.starts_with("init") {
                    " (init)"
                } else {
                    ""
                };
                let lead = vec![
                    text(&status["name"]) + init,
                    text(&status["ready"]),
                    text(&status["restartCount"]),
                ];
                let last = self
                    .state(&status["lastState"])
                    .map(|last| format!("before that: {last}"));
                let states = Vec::from_iter(self.state(&status["state"]).into_iter().chain(last));
                with_lines(lead, &states.join("\n"))
            })
        });
        headed(&["NAME", "READY", "RESTARTS", "STATE"], rows.collect())
    }

    /// As in `terminated 5m ago: Error, exit code 1`, with any message below.
    fn state(&self, state: &Value) -> Option<String> {
        let (name, details) = state.as_object()?.iter().next()?;
        let mut line = name.clone();
        match (
            name.as_str(),
            self.since(&details["startedAt"]),
            self.since(&details["finishedAt"]),
        ) {
            ("running", Some(started), _) => line += &format!(" for {started}"),
            (_, _, Some(finished)) => line += &format!(" {finished} ago"),
            _ => {}
        }
        let code = details["exitCode"]
            .as_i64()
            .map(|code| format!("exit code {code}"));
        let causes = Vec::from_iter(
            details["reason"]
                .as_str()
                .map(String::from)
                .into_iter()
                .chain(code),
        );
        if !causes.is_empty() {
            line += &format!(": {}", causes.join(", "));
        }
        let message = text(&details["message"]);
        Some(
            message
                .lines()
                .fold(line, |state, line| format!("{state}\n  {line}")),
        )
    }

    fn conditions(&self) -> Rows {
        let conditions = items(&self.manifest["status"]["conditions"]).filter(|it| it.is_object());
        let rows = conditions.flat_map(|condition| {
            // A ClusterServiceVersion lists its phases here.
            let name = condition.get("type").unwrap_or(&condition["phase"]);
            let since = self
                .since(&condition["lastTransitionTime"])
                .unwrap_or_default();
            let lead = vec![
                text(name),
                text(&condition["status"]),
                since,
                text(&condition["reason"]),
            ];
            with_lines(lead, &text(&condition["message"]))
        });
        headed(
            &["TYPE", "STATUS", "SINCE", "REASON", "MESSAGE"],
            rows.collect(),
        )
    }

    fn events(&self) -> Rows {
        let found = &self.description.events;
        if let Some(absence) = &found.absence {
            return with_lines(Vec::new(), absence.lines().next().unwrap_or_default());
        }
        let Table { headers, rows } =
            events::table(self.context.index, &found.events, self.context.masking);
        let wanted: Vec<bool> = headers
            .iter()
            .map(|it| it != "NAMESPACE" && it != "OBJECT")
            .collect();
        let narrow = |row: Vec<String>| {
            row.into_iter()
                .zip(&wanted)
                .filter(|(_, wanted)| **wanted)
                .map(|(cell, _)| cell)
                .collect()
        };
        std::iter::once(headers).chain(rows).map(narrow).collect()
    }

    fn findings(&self) -> Rows {
        let rows = |finding: &&Finding| {
            let cause = finding
                .explained_by
                .as_ref()
                .and_then(|cause| self.context.report.finding(cause.finding));
            let next = match cause {
                Some(cause) => format!("caused by {}: {}", cause.rule, cause.title),
                None => format!("help: [{}] {}", finding.risk, finding.remedy),
            };
            let lead = vec![
                finding.severity.to_string(),
                finding.state.to_string(),
                finding.rule.to_string(),
            ];
            with_lines(lead, &format!("{}\n{next}", finding.title))
        };
        match self.description.findings.as_slice() {
            [] => with_lines(Vec::new(), "No finding names or cites it."),
            findings => findings.iter().flat_map(rows).collect(),
        }
    }

    fn since(&self, time: &Value) -> Option<String> {
        let time: Timestamp = time.as_str()?.parse().ok()?;
        (time > Timestamp::UNIX_EPOCH).then(|| age(Some(time), self.now))
    }
}

fn owner(owner: &Owner<'_>) -> String {
    let remark = match owner.presence {
        Presence::Present(_) => "",
        Presence::Absent(_) => " (does not exist)",
        Presence::NotCollected => " (not collected)",
    };
    format!(
        "{}{}/{}{remark}",
        "  ".repeat(owner.depth),
        owner.id.kind,
        owner.id.name
    )
}

/// A row that ends in `text`, whose further lines get rows of their own.
fn with_lines(mut lead: Vec<String>, text: &str) -> Rows {
    let row = |line: &str| {
        lead.iter_mut()
            .map(std::mem::take)
            .chain([line.into()])
            .collect()
    };
    text.trim_end().split('\n').map(row).collect()
}

fn headed(headers: &[&str], mut rows: Rows) -> Rows {
    if !rows.is_empty() {
        rows.insert(0, headers.iter().map(ToString::to_string).collect());
    }
    rows
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> String {
    if value.is_null() {
        String::new()
    } else {
        text_of(value)
    }
}
