//! Roles, bindings, service accounts, and the ConfigMaps and Secrets that workloads refer to.

use super::values::{bracketed, if_true, number, set_text, text};
use super::{Form, Rule, apply};
use crate::kinds;
use crate::transcript::columns::inner_rows;
use crate::transcript::entry::{Entry, split_key};
use crate::transcript::field::Field;
use crate::transcript::screen::{after, join};
use crate::transcript::view::{Aside, View};

#[rustfmt::skip]
pub(super) static TABLES: &[Form] = &[
    Form::new(&kinds::SECRET, &["TYPE", "DATA"], &[&[("TYPE", "type", text)]]).finishing(without_data),
    Form::new(&kinds::CONFIG_MAP, &["DATA"], &[]).finishing(without_data),
    Form::new(&kinds::SERVICE_ACCOUNT, &["SECRETS"], &[]),
    Form::new(&kinds::ROLE_BINDING, &["ROLE", "AGE"], &[LISTED_BINDING]),
    Form::new(&kinds::CLUSTER_ROLE_BINDING, &[], &[LISTED_BINDING]),
    Form::new(&kinds::PRIORITY_CLASS, &["GLOBAL-DEFAULT"], &[&[
        ("VALUE", "value", number),
        ("GLOBAL-DEFAULT", "globalDefault", if_true),
    ]]),
    Form::new(&kinds::RUNTIME_CLASS, &["HANDLER"], &[&[("HANDLER", "handler", text)]]),
    Form::new(&kinds::INGRESS_CLASS, &["CONTROLLER", "PARAMETERS"], &[&[("CONTROLLER", "spec.controller", text)]]),
    Form::new(&kinds::LEASE, &["HOLDER"], &[&[("HOLDER", "spec.holderIdentity", text)]]),
];

#[rustfmt::skip]
pub(super) static DESCRIPTIONS: &[Form] = &[
    Form::new(&kinds::ROLE, &["PolicyRule"], &[&[("PolicyRule", "rules.*", policy_rules)]]),
    Form::new(&kinds::CLUSTER_ROLE, &[], &[&[("PolicyRule", "rules.*", policy_rules)]]),
    Form::new(&kinds::ROLE_BINDING, &["Role", "Subjects"], &[BINDING]),
    Form::new(&kinds::CLUSTER_ROLE_BINDING, &[], &[BINDING]),
    Form::new(&kinds::SERVICE_ACCOUNT, &["Image pull secrets"], &[&[
        ("Image pull secrets", "imagePullSecrets.*", secret_names),
        ("Mountable secrets", "secrets.*", secret_names),
    ]])
    .finishing(absent_secrets),
    Form::new(&kinds::PRIORITY_CLASS, &["GlobalDefault"], &[&[("Value", "value", number), ("GlobalDefault", "globalDefault", if_true)]]),
    Form::new(&kinds::SECRET, &["Type", "Data"], &[&[("Type", "type", text), ("", "data", secret_keys)]])
        .settling(&["data.*"]),
    Form::new(&kinds::CONFIG_MAP, &["Data"], &[&[("", "data", config_data), ("", "binaryData", binary_keys)]])
        .settling(&["data.*", "binaryData.*"]),
];

static BINDING: &[Rule] = &[
    ("Role", "roleRef.kind", |it| text(it.child("Kind")?)),
    ("Role", "roleRef.name", |it| text(it.child("Name")?)),
    ("Subjects", "subjects.*", subjects),
];

static LISTED_BINDING: &[Rule] = &[
    ("ROLE", "roleRef.kind", |it| {
        set_text(it.value.split_once('/')?.0)
    }),
    ("ROLE", "roleRef.name", |it| {
        set_text(it.value.split_once('/')?.1)
    }),
    ("", "subjects", listed_subjects),
];

fn without_data<'a>(view: &mut View<'a>, row: &Entry<'a>) -> Vec<Aside<'a>> {
    if row.of("DATA") == "0" {
        view.shown
            .0
            .extend(["data.*".into(), "binaryData.*".into()]);
    }
    Vec::new()
}

fn subjects<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    static SUBJECT: &[Rule] = &[
        ("Kind", "kind", text),
        ("Name", "name", text),
        ("Namespace", "namespace", text),
    ];
    let rows = inner_rows(entry.body());
    Field::list(entry.extent(), rows.iter().map(|row| apply(SUBJECT, row)))
}

fn listed_subjects<'a>(row: &Entry<'a>) -> Option<Field<'a>> {
    let columns = [
        ("USERS", "User"),
        ("GROUPS", "Group"),
        ("SERVICEACCOUNTS", "ServiceAccount"),
    ];
    let subjects = columns.into_iter().flat_map(|(column, kind)| {
        let names = row.of(column).split(", ").filter(|it| !it.is_empty());
        names.map(move |written| {
            let parts = written.split_once('/').filter(|_| kind == "ServiceAccount");
            Field::map(written)
                .with("kind", Field::word(written, kind))
                .with("name", Field::text(parts.map_or(written, |it| it.1)))
                .with("namespace", parts.and_then(|it| set_text(it.0)))
        })
    });
    Field::list(row.line, subjects)
}

/// One rule for each row, such as `deployments.apps/scale  []  []  [get list]`.
fn policy_rules<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    static LISTS: &[Rule] = &[
        ("Non-Resource URLs", "nonResourceURLs", bracketed),
        ("Resource Names", "resourceNames", bracketed),
        ("Verbs", "verbs", bracketed),
    ];
    let rule = |row: &Entry<'a>| {
        let written = row.of("Resources");
        let (typed, subresource) = written.split_at(written.find('/').unwrap_or(written.len()));
        let (resource, group) = typed.split_once('.').unwrap_or((typed, ""));
        let one = |text: String| {
            Field::list(written, [Field::word(written, text)]).filter(|_| !written.is_empty())
        };
        apply(LISTS, row)
            .with("apiGroups", one(group.into()))
            .with("resources", one(format!("{resource}{subresource}")))
    };
    Field::list(entry.extent(), inner_rows(entry.body()).iter().map(rule))
}

fn secret_names<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let reference =
        |line: &'a str| Field::map(line).with("name", line.split(' ').next().map(Field::text));
    Field::list(entry.extent(), entry.values().map(reference))
}

/// The client marks the Secrets that it could not find.
fn absent_secrets<'a>(_: &mut View<'a>, account: &Entry<'a>) -> Vec<Aside<'a>> {
    let absent = |at: &'a str| {
        let name = at.strip_suffix(" (not found)")?;
        let kind = kinds::SECRET.clone();
        Some(Aside::Absent { kind, name, at })
    };
    let values = account.children.iter().flat_map(Entry::values);
    values.filter_map(absent).collect()
}

/// What stands between the underlined `heading` and the next of `ends`.
fn part<'a>(entry: &Entry<'a>, heading: &str, ends: &[&str]) -> Option<Vec<&'a str>> {
    let mut lines = entry.whole.lines();
    let start = lines.find(|line| line.trim() == heading)?;
    let lines = after(entry.whole, start).lines().skip(2);
    let is_end = |line: &&str| ends.iter().any(|end| line.starts_with(end));
    Some(lines.take_while(|line| !is_end(line)).collect())
}

/// The values are left empty. A description gives their sizes, and a token whole.
fn keys<'a>(at: &'a str, lines: &[&'a str]) -> Option<Field<'a>> {
    let keys = lines.iter().filter_map(|line| split_key(line));
    Field::pairs(at, keys.map(|(key, _)| (key, Field::word(key, ""))))
}

fn secret_keys<'a>(secret: &Entry<'a>) -> Option<Field<'a>> {
    let heading = secret.children.iter().find(|it| it.line == "Data")?;
    keys(heading.line, &part(secret, "Data", &["Events:"])?)
}

fn binary_keys<'a>(map: &Entry<'a>) -> Option<Field<'a>> {
    let lines = part(map, "BinaryData", &["Events:"])?;
    keys(lines.first()?, &lines)
}

/// Each key is underlined, and its value follows as it is.
fn config_data<'a>(map: &Entry<'a>) -> Option<Field<'a>> {
    let lines = part(map, "Data", &["BinaryData", "Events:  "])?;
    let is_key = |at: &usize| {
        lines[*at].trim_end().ends_with(':')
            && lines.get(at + 1).is_some_and(|it| it.trim() == "----")
    };
    let starts: Vec<usize> = (0..lines.len()).filter(is_key).collect();
    let ends = starts.iter().skip(1).copied().chain([lines.len()]);
    let pair = |(&start, end): (&usize, usize)| {
        let key = lines[start].trim().trim_end_matches(':');
        let value = match lines.get(start + 2..end).unwrap_or_default() {
            [] => Field::word(key, ""),
            value => Field::text(join(map.whole, value[0], value[value.len() - 1]).trim_end()),
        };
        (key, value)
    };
    Field::pairs(lines.first()?, starts.iter().zip(ends).map(pair))
}
