//! Namespaces, and the quotas and limit ranges in them.

use super::Form;
use super::values::{by_now, conditions, set_text, text, words};
use crate::transcript::columns::inner_rows;
use crate::transcript::entry::Entry;
use crate::transcript::field::Field;
use crate::transcript::screen::{is_blank, join};
use crate::transcript::view::{Aside, View};
use crate::{Kind, kinds};

#[rustfmt::skip]
pub(super) static TABLES: &[Form] = &[
    Form::new(&kinds::RESOURCE_QUOTA, &["REQUEST", "LIMIT"], &[]).finishing(listed_quota),
    Form::new(&kinds::NAMESPACE, &["DISPLAY NAME", "STATUS"], &[&[
        ("STATUS", "status.phase", text),
        ("STATUS", "metadata.deletionTimestamp", |it| (it.value == "Terminating").then(|| by_now(it.value))),
    ]]),
];

#[rustfmt::skip]
pub(super) static DESCRIPTIONS: &[Form] = &[
    Form::new(&kinds::NAMESPACE, &["Resource Quotas|No resource quota."], &[&[
        ("Status", "status.phase", text),
        ("", "metadata.deletionTimestamp", deletion),
        ("Conditions", "status.conditions.*", conditions),
    ]])
    .finishing(limits_in_namespace),
    Form::new(&kinds::RESOURCE_QUOTA, &["Used"], &[&[("Scopes", "spec.scopes.*", words)]])
        .settling(&["spec.scopes.*"])
        .finishing(|view, entry| {
            described_quota(view, entry.whole);
            Vec::new()
        }),
    Form::new(&kinds::LIMIT_RANGE, &["Default Limit"], &[]).finishing(|view, entry| {
        limits(view, entry.whole);
        Vec::new()
    }),
];

/// A namespace gets its first conditions when its deletion begins.
fn deletion<'a>(namespace: &Entry<'a>) -> Option<Field<'a>> {
    let status = namespace
        .child("Status")
        .filter(|it| it.value == "Terminating")?;
    let conditions = namespace.child("Conditions").and_then(conditions);
    let times = conditions.iter().flat_map(|it| it.items(""));
    let first = times.min_by_key(|it| it.str("lastTransitionTime"));
    let first = first.and_then(|it| it.get("lastTransitionTime"));
    Some(first.map_or_else(|| by_now(status.value), Field::clone))
}

/// `pods: 4/4, requests.cpu: 1/2` in each of two columns.
fn listed_quota<'a>(view: &mut View<'a>, row: &Entry<'a>) -> Vec<Aside<'a>> {
    let amounts = ["REQUEST", "LIMIT"]
        .into_iter()
        .flat_map(|it| row.of(it).split(", "));
    let amount = |written: &'a str| {
        let (resource, amounts) = written.split_once(": ")?;
        let (used, hard) = amounts.split_once('/')?;
        Some([resource, used, hard])
    };
    quota(
        view,
        row.line,
        &amounts.filter_map(amount).collect::<Vec<_>>(),
    );
    Vec::new()
}

fn described_quota<'a>(view: &mut View<'a>, text: &'a str) {
    let table = table_from(text, "Resource ");
    let rows = inner_rows(table);
    let amounts = rows
        .iter()
        .map(|row| ["Resource", "Used", "Hard"].map(|it| row.of(it)));
    quota(view, table, &amounts.collect::<Vec<_>>());
}

/// Each of the amounts is a resource, how much of it is used, and how much may be.
fn quota<'a>(view: &mut View<'a>, at: &'a str, amounts: &[[&'a str; 3]]) {
    for (path, column) in [("spec.hard", 2), ("status.hard", 2), ("status.used", 1)] {
        let pairs = amounts.iter().map(|it| (it[0], Field::text(it[column])));
        view.root.add(path, Field::pairs(at, pairs));
        view.shown.0.insert(format!("{path}.*"));
    }
}

fn limits<'a>(view: &mut View<'a>, text: &'a str) {
    const COLUMNS: [(&str, &str); 5] = [
        ("Min", "min"),
        ("Max", "max"),
        ("Default Request", "defaultRequest"),
        ("Default Limit", "default"),
        ("Max Limit/Request Ratio", "maxLimitRequestRatio"),
    ];
    let table = table_from(text, "Type ");
    let rows = inner_rows(table);
    let limit = |rows: &[Entry<'a>]| {
        let mut limit = Field::map(rows[0].line).with("type", Field::text(rows[0].of("Type")));
        for (column, key) in COLUMNS {
            let amount = |row: &Entry<'a>| Some((row.of("Resource"), set_text(row.of(column))?));
            limit.add(
                key,
                Field::pairs(rows[0].line, rows.iter().filter_map(amount)),
            );
        }
        limit
    };
    let by_type = rows.chunk_by(|one, next| one.of("Type") == next.of("Type"));
    view.root
        .add("spec.limits", Field::list(table, by_type.map(limit)));
    view.shown.0.insert("spec.limits.*".into());
}

/// The lines from the one that starts with `header` to the next blank one.
fn table_from<'a>(text: &'a str, header: &str) -> &'a str {
    let lines = text
        .lines()
        .skip_while(|line| !line.trim_start().starts_with(header));
    let lines: Vec<&str> = lines.take_while(|line| !is_blank(line)).collect();
    match (lines.first(), lines.last()) {
        (Some(first), Some(last)) => join(text, first, last),
        _ => &text[..0],
    }
}

/// The description gives each quota whole, and the limit ranges together and without their names.
fn limits_in_namespace<'a>(view: &mut View<'a>, entry: &Entry<'a>) -> Vec<Aside<'a>> {
    let mut asides = Vec::new();
    let within = |kind: &Kind, name: &str, at| {
        let mut inner = view.beside(kind, name.into(), at);
        inner.namespace = Some(view.name.clone());
        inner
    };
    for part in &entry.children {
        match part.line {
            "Resource Quotas" => {
                for keys in part.children.chunk_by(|_, next| next.key != "Name") {
                    let text = join(part.whole, keys[0].line, keys[keys.len() - 1].whole);
                    let mut quota = within(&kinds::RESOURCE_QUOTA, keys[0].value, keys[0].line);
                    described_quota(&mut quota, text);
                    asides.push(Aside::View(quota));
                }
            }
            "Resource Limits" => {
                let mut range = within(&kinds::LIMIT_RANGE, "", part.line);
                limits(&mut range, part.whole);
                asides.push(Aside::View(range));
            }
            _ => {}
        }
    }
    asides
}
